// What the formats share: limits, and the way from a file's bytes to an array.
import { arrayTypeOf, isHalf } from '../../base/dtypes.js';
import { EagerTensor } from '../../tensor/eager-tensor.js';
import { ResourceExhaustedError } from '../../base/errors.js';
import { NDArray } from '../../tensor/ndarray.js';
import { elementCount, MAX_RANK, shapeText, type Shape } from '../../base/shape.js';
import { borrow, uploadRaw } from '../../engine/transfer.js';
import { ANY_FORMAT, kindOf, type Advice } from '../common/file-kinds.js';
import { eagerly, type Stored } from '../common/snapshot.js';
import { refuse } from './refuse.js';

export type { Stored };
export type Entry = readonly [name: string, tensor: Stored];

const MAX_ELEMENTS = 2 ** 31 - 1;
const MAX_STRINGS = 2 ** 24;

/** Checks a shape that a file states, before anything is allocated for it. */
export function checkShape(shape: unknown, ofStrings = false): Shape {
  if (!Array.isArray(shape) || !shape.every((size) => Number.isInteger(size) && size >= 0))
    refuse('a shape is not a list of whole numbers: the file is damaged');
  const sizes = shape as number[];
  if (sizes.length > MAX_RANK) refuse(`a tensor has ${sizes.length} axes, and the limit is ${MAX_RANK}`);
  const limit = ofStrings ? MAX_STRINGS : MAX_ELEMENTS;
  if (Math.max(...sizes, elementCount(sizes)) <= limit) return sizes;
  throw new ResourceExhaustedError(`shape ${shapeText(sizes)} is over the limit of ${limit} elements`);
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Files may hold any byte for true; the engine wants 1. */
export const asBools = (bytes: Uint8Array): Uint8Array => bytes.map((byte) => Math.min(byte, 1));

export function toArray({ dtype, shape, raw }: Stored): NDArray {
  if (Array.isArray(raw) || isHalf(dtype))
    return borrow(uploadRaw(dtype, shape, raw), (tensor) => NDArray.from(tensor));
  return new NDArray(dtype, shape, new (arrayTypeOf(dtype))(new Uint8Array(raw).buffer));
}

/** Lends `use` the values as eager tensors. */
export const withTensors = <R>(values: readonly Stored[], use: (tensors: EagerTensor[]) => R): R =>
  eagerly(() => use(values.map(({ dtype, shape, raw }) => new EagerTensor(uploadRaw(dtype, shape, raw)))));

export const NOT_TENSORS: Advice = {
  ...ANY_FORMAT,
  zip: '. tf.io.loadNpz reads .npz; a workbook must be saved as CSV',
  hdf5: '. Export the arrays with np.savez',
};

/** Says what a file seems to be, for when it is not what was wanted. */
export function refuseKind(bytes: Uint8Array, wanted: string): never {
  refuse(`this is not ${wanted}: ${kindOf(bytes, NOT_TENSORS) ?? 'it does not start as one does'}`);
}
