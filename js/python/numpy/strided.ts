// Moves the bytes of strided arrays. Addresses and strides are in bytes.

/** Below this many bytes, a loop is quicker than making a subarray. */
const LONG_RUN = 96;

export type Strides = readonly number[];

export function packedStrides(shape: readonly number[], itemSize: number): number[] {
  const strides = shape.map(() => itemSize);
  for (let axis = shape.length - 1; axis > 0; axis--) strides[axis - 1] = strides[axis]! * shape[axis]!;
  return strides;
}

/** Gives a function that copies one block of this shape, from any address to any other. */
export function blockCopier(
  shape: readonly number[],
  itemSize: number,
  [target, targetStrides]: [Uint8Array, Strides],
  [source, sourceStrides]: [Uint8Array, Strides],
): (to: number, from: number) => void {
  // The last axes are one run of bytes for as long as both sides are packed.
  let rank = shape.length;
  let run = itemSize;
  while (
    rank &&
    (shape[rank - 1] === 1 || (targetStrides[rank - 1] === run && sourceStrides[rank - 1] === run))
  )
    run *= shape[--rank]!;

  function copy(to: number, from: number, axis = 0): void {
    if (axis < rank) {
      const toStride = targetStrides[axis]!;
      const fromStride = sourceStrides[axis]!;
      for (let i = shape[axis]!; i--; to += toStride, from += fromStride) copy(to, from, axis + 1);
    } else if (run >= LONG_RUN) target.set(source.subarray(from, from + run), to);
    else for (let i = 0; i < run; i++) target[to + i] = source[from + i]!;
  }
  return copy;
}

export type Move = [
  shape: number[],
  itemSize: number,
  to: number,
  toStrides: Strides,
  from: number,
  fromStrides: Strides,
];

export function move(heap: Uint8Array, [shape, itemSize, to, toStrides, from, fromStrides]: Move): void {
  blockCopier(shape, itemSize, [heap, toStrides], [heap, fromStrides])(to, from);
}

/** Packed int64 indices along an axis, each from `-size` to `size - 1`. */
type Indices = [address: number, size: number, stride: number];

export type Selection = [
  isAssignment: boolean,
  count: number,
  indices: Indices[],
  blockShape: number[],
  itemSize: number,
  array: number,
  blockStrides: Strides,
  packed: number,
];

/**
 * Advanced indexing: copies `count` blocks between an array and a packed one. If an index is out of bounds, it copies
 * nothing and gives that index's place in the table of all indices, a row for each axis. Otherwise it gives -1.
 */
export function select(heap: Uint8Array, selection: Selection): number {
  const [isAssignment, count, indices, shape, itemSize, array, strides, packed] = selection;
  const addresses = new Float64Array(count).fill(array);
  for (const [row, [address, size, stride]] of indices.entries()) {
    const halves = new Int32Array(heap.buffer, address, 2 * count);
    for (let i = 0; i < count; i++) {
      const index = halves[2 * i + 1]! * 2 ** 32 + (halves[2 * i]! >>> 0);
      if (index < -size || index >= size) return row * count + i;
      addresses[i]! += (index < 0 ? index + size : index) * stride;
    }
  }
  const inArray: [Uint8Array, Strides] = [heap, strides];
  const inPacked: [Uint8Array, Strides] = [heap, packedStrides(shape, itemSize)];
  const blockSize = shape.reduce((bytes, size) => bytes * size, itemSize);
  if (isAssignment) {
    const copy = blockCopier(shape, itemSize, inArray, inPacked);
    addresses.forEach((address, i) => copy(address, packed + i * blockSize));
  } else {
    const copy = blockCopier(shape, itemSize, inPacked, inArray);
    addresses.forEach((address, i) => copy(packed + i * blockSize, address));
  }
  return -1;
}
