// Tensors that a checkpoint holds in rectangular parts, as it does partitioned variables.
import { dtypeSize } from '../../base/dtypes.js';
import { elementCount, type Shape } from '../../base/shape.js';
import type { Stored } from '../common/snapshot.js';

/** A start and a length for each axis. A length of -1 is the whole axis. */
export type Extents = readonly (readonly [start: number, length: number])[];

/** TensorFlow's order-preserving code: n bytes start with n bits that differ from the sign. */
function orderedInteger(value: number): string {
  let count = 1;
  while (count < 8 && value >= 2 ** (7 * count - 1)) count++;
  const code = BigInt.asUintN(8 * count, BigInt(value)) ^ (BigInt(2 ** count - 1) << BigInt(7 * count));
  const bytes = Array.from({ length: count }, (_, i) => Number((code >> BigInt(8 * i)) & 255n));
  return String.fromCharCode(...bytes.reverse());
}

/** The key of one part, from that of the whole. */
export const sliceKey = (key: string, extents: Extents): string =>
  `\0${key}\0\x01${extents.length ? String.fromCharCode(1, extents.length) : '\0'}${extents.flat().map(orderedInteger).join('')}`;

/** The part that a Saver names as in `10 4 0,5:-`: the whole shape, and then each axis. */
export const parseExtents = (spec: string): Extents =>
  (spec.split(' ').at(-1) ?? '').split(':').map((axis) => {
    const [start = 0, length = -1] = axis === '-' ? [] : axis.split(',').map(Number);
    return [start, length];
  });

/** The part's shape, or undefined if it does not lie inside the whole. */
export function shapeOfPart(whole: Shape, extents: Extents): Shape | undefined {
  const sizes = extents.map(([, length], axis) => (length < 0 ? (whole[axis] ?? NaN) : length));
  const fits = extents.every(
    ([start], axis) => start >= 0 && start + (sizes[axis] ?? 0) <= (whole[axis] ?? -1),
  );
  return fits && sizes.length === whole.length && extents.flat().every(Number.isInteger) ? sizes : undefined;
}

export const blank = (dtype: Stored['dtype'], shape: Shape): Stored => ({
  dtype,
  shape,
  raw:
    dtype === 'string'
      ? new Array<Uint8Array>(elementCount(shape)).fill(new Uint8Array())
      : new Uint8Array(elementCount(shape) * dtypeSize(dtype)),
});

/** Copies a part into its place in the whole, or out of it. */
export function copyPart(whole: Stored, part: Stored, extents: Extents, direction: 'in' | 'out'): void {
  const width = whole.dtype === 'string' ? 1 : dtypeSize(whole.dtype);
  const run = (part.shape.at(-1) ?? 1) * width;
  const [source, target] = direction === 'in' ? [part.raw, whole.raw] : [whole.raw, part.raw];
  for (let inPart = 0; inPart < part.raw.length; inPart += run) {
    let [inWhole, rest, stride] = [0, inPart / width, width];
    for (let axis = extents.length - 1; axis >= 0; axis--) {
      const size = part.shape[axis] ?? 1;
      inWhole += ((rest % size) + (extents[axis]?.[0] ?? 0)) * stride;
      [rest, stride] = [Math.floor(rest / size), stride * (whole.shape[axis] ?? 1)];
    }
    const [from, to] = direction === 'in' ? [inPart, inWhole] : [inWhole, inPart];
    for (let i = 0; i < run; i++) target[to + i] = source[from + i] as never;
  }
}
