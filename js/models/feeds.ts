// Makes a file's array into a value for a placeholder, for the command and the playground.
import { convert } from '../runtime/convert.js';
import { isDType, isFloat } from '../base/dtypes.js';
import { InvalidArgumentError, OpError } from '../base/errors.js';
import { messageOf } from '../base/blame.js';
import { NDArray, type NestedList } from '../tensor/ndarray.js';
import type { TensorLike } from '../tensor/operand.js';
import type { GraphTensor } from '../runtime/operation.js';
import { areCompatible, elementCount, shapeText, type PartialShape, type Shape } from '../base/shape.js';
import { eagerly } from '../io/common/snapshot.js';
import { loadCsv, loadNpy, loadNpz, loadSafetensors } from '../io/tensor-files.js';
import { kindOfFeed, unreadableFeed } from './feed-kinds.js';

export interface TableOptions {
  columns?: (string | number)[] | undefined;
  skipRows?: number | undefined;
  skipFooter?: number | undefined;
  delimiter?: string | undefined;
  decimal?: '.' | ',' | undefined;
  empty?: number | string | undefined;
  header?: boolean | undefined;
}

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

/** With a size for each open axis, if at most one other than the batch is open. */
function sizedFor(count: number, wanted: readonly (number | null)[]): Shape[] {
  const sizes = wanted.slice(1).includes(null) ? [wanted[0] ?? 1, ...wanted.slice(1)] : wanted;
  const known = sizes.filter((size) => size !== null);
  const shape = sizes.map((size) => size ?? Math.floor(count / elementCount(known)));
  return sizes.length - known.length <= 1 && elementCount(shape) === count ? [shape] : [];
}

/** The shapes that a table may stand for, the plainest first. */
function tableShapes([rows = 0, columns = 0]: Shape, wanted: PartialShape): Shape[] {
  const count = rows * columns;
  if (!wanted?.length) return count === 1 ? [[]] : [];
  if (wanted.length === 1) return rows === 1 || columns === 1 ? [[count]] : [];
  const shapes: Shape[] = [[1, rows, columns]];
  // A single column is how a whole grey image is written, so it does not pass for one that is a pixel wide.
  if (columns > 1) shapes.push([1, rows, columns, 1]);
  // A row is one example, or one run of the last axis, which is how tables are written.
  if (columns === elementCount(wanted.slice(1).map((size) => size ?? NaN)))
    shapes.push(...sizedFor(count, wanted));
  if (columns === (wanted.at(-1) ?? columns))
    shapes.push(...sizedFor(count, [...wanted.slice(0, -1), columns]));
  return shapes;
}

/** `shapeNow` is that of the tensor's value, if it has one. A table that was saved from that value gets it back. */
function fitTable(tensor: GraphTensor, table: NDArray, shapeNow: Shape | undefined): NDArray {
  const width = table.shape[1];
  const savedWidth = shapeNow && shapeNow.length > 1 ? shapeNow.at(-1) : 1;
  if (shapeNow && elementCount(shapeNow) === table.size && width === savedWidth)
    return fitTo(tensor, new NDArray(table.dtype, shapeNow, table.data));
  const shapes = tableShapes(table.shape, tensor.shape);
  const fits = [table.shape, ...shapes].some((shape) => areCompatible(tensor.shape, shape));
  if (!fits && tensor.shape?.slice(1, -1).includes(null) && width === tensor.shape.at(-1))
    throw new InvalidArgumentError(
      `a table of ${table.shape[0]} rows does not give the sizes that '${tensor.name}' leaves open in ${shapeText(tensor.shape)}. Use .npy, which holds a shape`,
    );
  return fitTo(tensor, table, shapes);
}

/** Converts to the tensor's dtype, allowing only rounding. `elements` are the value's, in order. */
function castFor(tensor: GraphTensor, value: TensorLike, elements: ArrayLike<unknown>): NDArray {
  const { name, dtype } = tensor;
  const converted = eagerly(() => convert(value, { dtype }).numpy());
  // Integers wrap around when converted, and floats overflow to infinity.
  for (let i = 0; dtype !== 'string' && i < converted.size; i++) {
    const [given, held] = [Number(elements[i]), Number(converted.data[i])];
    if (isFloat(dtype) ? Number.isFinite(given) && !Number.isFinite(held) : held !== given)
      throw new InvalidArgumentError(
        `'${name}' takes ${dtype}, which cannot hold the value ${String(elements[i])}`,
      );
  }
  return converted;
}

/** A value that the user typed, in the tensor's dtype. */
export const typedFeed = (tensor: GraphTensor, value: NestedList): NDArray =>
  castFor(tensor, value, ([value] as unknown[]).flat(Infinity));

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
  const shaped = new NDArray(array.dtype, shape, array.data);
  return tensor.dtype === array.dtype || !isDType(tensor.dtype)
    ? shaped
    : castFor(tensor, shaped, array.data);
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

export interface FeedOptions {
  table?: TableOptions | undefined;
  /** Chooses among named arrays. */
  key?: string | undefined;
  /** The shape of the tensor's present value, which a table may have been saved from. */
  shapeNow?: Shape | undefined;
}

/** The format is chosen by file extension, and defaults to CSV. */
export async function loadFeed(
  tensor: GraphTensor,
  file: string | File,
  { table, key, shapeNow }: FeedOptions = {},
): Promise<NDArray> {
  const name = nameOf(file);
  if (kindOfFeed(name) === 'array') return fitTo(tensor, await loadNpy(file).catch(withoutLoader));
  if (kindOfFeed(name) === 'named arrays')
    return fitTo(
      tensor,
      pick(await loadNamedArrays(file), key ? [key] : [tensor.name, tensor.op.name], !key, name),
    );
  const wayOut = unreadableFeed(name);
  if (wayOut) throw new InvalidArgumentError(`'${name}' is ${wayOut}`);
  const array = await loadCsv(file, {
    ...table,
    dtype: isDType(tensor.dtype) ? tensor.dtype : 'float32',
  }).catch(withoutLoader);
  return fitTable(tensor, array, shapeNow);
}
