// From the weights that a file lists to the values of variables, whatever the format.
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError, ResourceExhaustedError } from '../../base/errors.js';
import { elementCount, shapeText, type Shape } from '../../base/shape.js';
import { tensorOf } from '../../io/common/host-call.js';
import { eagerly } from '../../io/common/snapshot.js';
import { zeros } from '../../ops/array/creation.js';
import { reshape } from '../../ops/array/shape.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { opNode } from '../../runtime/dispatch.js';
import type { Variable } from '../../runtime/variable.js';
import type { Tensor } from '../../tensor/operand.js';
import { libraryFunction } from '../../tensor/ownership.js';
import { makeWeight, weightMaker, type Weight } from '../engine/weight.js';

/** A large weight is read in pieces of about this many elements, so that it is never in memory twice. */
const PIECE = 2 ** 18;
/** A model may have this many weights more than four for each byte of its file, which leaves room for compression. */
const SPARE_ELEMENTS = 2 ** 22;

export interface SavedWeight {
  name: string;
  dtype: DType;
  shape: Shape;
  /** The bytes of some rows. A scalar is one row. They last only until the next read of any weight. */
  read(first: number, rows: number): Uint8Array;
}

export type Assignment = readonly [Variable, SavedWeight];

const lengthsOf = (shape: Shape): string => String(shape.filter((size) => size !== 1));

/** Releases of Keras differ in the axes of size 1 that a weight has. */
export const fits = ([variable, saved]: Assignment): boolean =>
  String(variable.shape) === String(saved.shape) ||
  (variable.shape?.length !== saved.shape.length &&
    lengthsOf(variable.shape as Shape) === lengthsOf(saved.shape));

/** Pairs a layer's variables with as many saved weights of their shapes. `onMismatch` may pass over the layer. */
export function pairUp(
  owner: string,
  variables: readonly Variable[],
  saved: readonly SavedWeight[],
  onMismatch?: (fault: string) => void,
): Assignment[] {
  const pairs = saved.map((weight, i): Assignment => [variables[i] as Variable, weight]);
  let fault = `the layer '${owner}' has ${variables.length} weights, but the file has ${saved.length} for it`;
  if (variables.length === saved.length) {
    const [variable, weight] = pairs.find((pair) => !fits(pair)) ?? [];
    if (!variable || !weight) return pairs;
    fault = `the weight '${variable.name}' of the layer '${owner}' has shape ${shapeText(variable.shape)}, but the file's has ${shapeText(weight.shape)}`;
  }
  if (!onMismatch) throw new InvalidArgumentError(fault);
  onMismatch(fault);
  return [];
}

const rowsOf = (saved: SavedWeight, first: number, rows: number): Tensor =>
  tensorOf({
    dtype: saved.dtype,
    shape: saved.shape.map((size, axis) => (axis ? size : rows)),
    raw: saved.read(first, rows),
  });

export const wholeOf = (saved: SavedWeight): Tensor => rowsOf(saved, 0, saved.shape[0] ?? 1);

export function assignAll(assignments: readonly Assignment[]): void {
  for (const [variable, saved] of assignments) {
    const [count = 1, ...row] = saved.shape;
    const step = Math.ceil(PIECE / elementCount(row));
    if (count <= step || variable.shape?.length !== saved.shape.length) {
      eagerly(() =>
        variable.assign(
          reshape(castTo(wholeOf(saved), variable.dtype), Int32Array.from(variable.shape as Shape)),
        ),
      );
      continue;
    }
    for (let first = 0; first < count; first += step) {
      const indices = Int32Array.from({ length: Math.min(step, count - first) }, (_, i) => first + i);
      eagerly(() =>
        opNode('ResourceScatterNdUpdate', [
          variable,
          reshape(indices, [-1, 1]),
          castTo(rowsOf(saved, first, indices.length), variable.dtype),
        ]),
      );
    }
  }
}

/**
 * Runs `load`, in which new weights start as zeros, and no more of them are made than a file of this size can hold. If
 * it fails, they are freed.
 */
export function withBlankWeights<R>(fileBytes: number, load: () => R): R {
  const made: Weight[] = [];
  let allowed = 4 * fileBytes + SPARE_ELEMENTS;
  const outer = weightMaker.make;
  weightMaker.make = (path, shape, dtype, _initializer, trainable) => {
    if ((allowed -= elementCount(shape)) < 0)
      throw new ResourceExhaustedError(
        `with the weight '${path}' of shape ${shapeText(shape)}, the model is larger than its ${fileBytes} bytes of weights can hold. The file is damaged`,
      );
    const weight = makeWeight(
      path,
      shape,
      dtype,
      libraryFunction(() => zeros(Int32Array.from(shape), dtype)),
      trainable,
    );
    made.push(weight);
    return weight;
  };
  try {
    return load();
  } catch (error) {
    for (const weight of made) weight.dispose();
    throw error;
  } finally {
    weightMaker.make = outer;
  }
}
