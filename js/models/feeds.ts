// Makes a file's array into a value for a placeholder, for the command and the playground.
import { convert } from '../runtime/convert.js';
import { isDType, isFloat } from '../base/dtypes.js';
import { InvalidArgumentError, OpError } from '../base/errors.js';
import { messageOf } from '../base/blame.js';
import { NDArray } from '../tensor/ndarray.js';
import type { GraphTensor } from '../runtime/operation.js';
import { areCompatible, elementCount, shapeText, type PartialShape, type Shape } from '../base/shape.js';
import { eagerly } from '../io/common/snapshot.js';
import { loadCsv, loadNpy, loadNpz, loadSafetensors } from '../io/tensor-files.js';

export interface TableOptions {
  columns?: (string | number)[] | undefined;
  skipRows?: number | undefined;
  delimiter?: string | undefined;
  decimal?: '.' | ',' | undefined;
  empty?: number | string | undefined;
  header?: boolean | undefined;
}

export const holdsNamedArrays = (fileName: string): boolean => /\.(npz|safetensors)$/i.test(fileName);
const nameOf = (file: string | File): string => (typeof file === 'string' ? file : file.name);

/** Whoever feeds a file did not call the loader, so its name is left out of the error. */
function withoutLoader(error: unknown): never {
  if (error instanceof OpError) {
    error.places.shift();
    error.message = messageOf(error);
  }
  throw error;
}

export const loadNamedArrays = (file: string | File): Promise<Record<string, NDArray>> =>
  (/\.npz$/i.test(nameOf(file)) ? loadNpz(file) : loadSafetensors(file)).catch(withoutLoader);

/** The shapes that a table may stand for, the plainest first. */
function tableShapes([rows = 0, columns = 0]: Shape, wanted: PartialShape): Shape[] {
  const count = rows * columns;
  if (!wanted?.length) return count === 1 ? [[]] : [];
  if (wanted.length === 1) return rows === 1 || columns === 1 ? [[count]] : [];
  const shapes = [
    [1, rows, columns],
    [1, rows, columns, 1],
  ];
  // A row is one example, or one run of the last axis, which is how tables are written.
  const inner = wanted.slice(1).map((size) => size ?? NaN);
  if (columns === elementCount(inner) || (columns === inner.at(-1) && count % elementCount(inner) === 0))
    shapes.push([count / elementCount(inner), ...inner]);
  return shapes;
}

/** Casts the array to the tensor's dtype, allowing only rounding, and adds a batch axis if it lacks one. */
export function fitTo(
  tensor: GraphTensor,
  array: NDArray,
  otherShapes: Shape[] = [[1, ...array.shape]],
): NDArray {
  const shape = [array.shape, ...otherShapes].find((candidate) => areCompatible(tensor.shape, candidate));
  if (!shape) {
    throw new InvalidArgumentError(
      `'${tensor.name}' takes shape ${shapeText(tensor.shape)}, but the value has shape ${shapeText(array.shape)}`,
    );
  }
  const { dtype } = tensor;
  const shaped = new NDArray(array.dtype, shape, array.data);
  if (dtype === array.dtype || !isDType(dtype)) return shaped;
  const converted = eagerly(() => convert(shaped, { dtype }).numpy());
  // Integers wrap around when converted.
  for (let i = 0; !isFloat(dtype) && i < array.size; i++) {
    if (Number(converted.data[i]) !== Number(array.data[i]))
      throw new InvalidArgumentError(
        `'${tensor.name}' takes ${dtype}, which cannot hold the value ${array.data[i]}`,
      );
  }
  return converted;
}

function pick(arrays: Record<string, NDArray>, names: string[], takesOnly: boolean, file: string): NDArray {
  const held = Object.keys(arrays);
  const name =
    names.find((wanted) => held.includes(wanted)) ?? (takesOnly && held.length === 1 ? held[0] : undefined);
  if (name !== undefined) return arrays[name] as NDArray;
  throw new InvalidArgumentError(
    `'${file}' has no array named '${names.at(-1) ?? ''}'. It has ${held.join(', ') || 'none'}`,
  );
}

/** The format is chosen by file extension, and defaults to CSV. `key` chooses among named arrays. */
export async function loadFeed(
  tensor: GraphTensor,
  file: string | File,
  table: TableOptions = {},
  key?: string,
): Promise<NDArray> {
  const name = nameOf(file);
  if (/\.npy$/i.test(name)) return fitTo(tensor, await loadNpy(file).catch(withoutLoader));
  if (holdsNamedArrays(name))
    return fitTo(
      tensor,
      pick(await loadNamedArrays(file), key ? [key] : [tensor.name, tensor.op.name], !key, name),
    );
  const array = await loadCsv(file, {
    ...table,
    dtype: isDType(tensor.dtype) ? tensor.dtype : 'float32',
  }).catch(withoutLoader);
  return fitTo(tensor, array, tableShapes(array.shape, tensor.shape));
}
