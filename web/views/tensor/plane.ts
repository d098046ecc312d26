// Two axes of a value, with the others held at one index each.
import type { DenseValue, RaggedValue, SparseValue, TensorValue } from '../../model/value.js';

export interface Slice {
  /** -1 where the rank is too low to have one. */
  rowAxis: number;
  columnAxis: number;
  /** For every axis. Those of the two shown axes are kept for when they are no longer shown. */
  indices: number[];
}

export const ABSENT = -1;

export interface Plane {
  rows: number;
  columns: number;
  /** The index in the value's data, or ABSENT. */
  at(row: number, column: number): number;
  coordinates(row: number, column: number): number[];
  /** For a sparse value, the cells that hold something. */
  listed?: [row: number, column: number][];
}

/** Whether the last three axes can be height, width and grey, RGB or RGBA channels. */
export const hasChannels = (shape: readonly number[]): boolean =>
  shape.length >= 3 && [1, 3, 4].includes(shape.at(-1) ?? 0) && shape.slice(-3, -1).every((size) => size > 1);

/** The last two axes, as NumPy prints them. Images and batches of feature maps show their height and width. */
export function firstSlice(shape: readonly number[]): Slice {
  const rank = shape.length;
  const isSpatial = (rank === 4 || hasChannels(shape)) && shape.slice(-3, -1).every((size) => size > 4);
  const columnAxis = rank - (isSpatial ? 2 : 1);
  return { rowAxis: Math.max(-1, columnAxis - 1), columnAxis, indices: shape.map(() => 0) };
}

function frame(shape: readonly number[], { rowAxis, columnAxis, indices }: Slice): Omit<Plane, 'at'> {
  return {
    rows: shape[rowAxis] ?? 1,
    columns: shape[columnAxis] ?? 1,
    coordinates: (row, column) =>
      indices.map((index, axis) => (axis === rowAxis ? row : axis === columnAxis ? column : index)),
  };
}

function densePlane({ shape }: DenseValue, slice: Slice): Plane {
  const strides = shape.map((_, axis) => shape.slice(axis + 1).reduce((count, size) => count * size, 1));
  const plane = frame(shape, slice);
  const start = plane.coordinates(0, 0).reduce((sum, index, axis) => sum + index * (strides[axis] ?? 0), 0);
  const [down, across] = [strides[slice.rowAxis] ?? 0, strides[slice.columnAxis] ?? 0];
  return { ...plane, at: (row, column) => start + row * down + column * across };
}

function sparsePlane({ shape, indices, data }: SparseValue, slice: Slice): Plane {
  const { rowAxis, columnAxis } = slice;
  const rows = new Map<number, Map<number, number>>();
  const listed: [number, number][] = [];
  for (let i = 0; i < data.length; i++) {
    const point = indices.subarray(i * shape.length, (i + 1) * shape.length);
    if (point.some((index, axis) => axis !== rowAxis && axis !== columnAxis && index !== slice.indices[axis]))
      continue;
    const [row, column] = [point[rowAxis] ?? 0, point[columnAxis] ?? 0];
    rows.set(row, (rows.get(row) ?? new Map<number, number>()).set(column, i));
    listed.push([row, column]);
  }
  return { ...frame(shape, slice), listed, at: (row, column) => rows.get(row)?.get(column) ?? ABSENT };
}

/** Each innermost row is a row, however deep it lies. */
function raggedPlane({ splits, shape }: RaggedValue): Plane {
  const innermost = splits.at(-1) as Float64Array;
  const width = shape.slice(splits.length + 1).reduce<number>((count, size) => count * (size ?? 1), 1);
  const start = (row: number): number => (innermost[row] ?? 0) * width;
  return {
    rows: innermost.length - 1,
    columns: innermost.reduce((most, _, row) => Math.max(most, start(row + 1) - start(row)), 0),
    at: (row, column) => (start(row) + column < start(row + 1) ? start(row) + column : ABSENT),
    coordinates(row, column) {
      const path = [row, column];
      for (const outer of splits.slice(0, -1).reverse()) {
        const inner = path[0] as number;
        const parent = outer.findLastIndex((first) => first <= inner);
        path.splice(0, 1, parent, inner - (outer[parent] ?? 0));
      }
      return path;
    },
  };
}

export function planeOf(value: TensorValue, slice: Slice): Plane {
  if (value.kind === 'ragged') return raggedPlane(value);
  return value.kind === 'sparse' ? sparsePlane(value, slice) : densePlane(value, slice);
}
