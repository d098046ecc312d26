// What a table shows, and the same as text.
import type { SparseValue, TensorValue } from '../../model/value.js';
import { cssColour, type Scale } from './colours.js';
import { elementText } from './elements.js';
import { ABSENT, type Plane } from './plane.js';

export interface Grid {
  rows: number;
  columns: number;
  rowLabel(row: number): string;
  columnLabel(column: number): string;
  /** Null for a cell that holds no element. */
  text(row: number, column: number): string | null;
  tint(row: number, column: number): string;
  /** What such a cell shows, and what it is copied as. */
  absent: { shown: string; copied: string };
}

/** A longer vector reads better down the page than across. */
const LONGEST_ROW_VECTOR = 12;
const TINT_OPACITY = 0.42;

const tintOf = ({ data }: TensorValue, index: number, scale: Scale | null): string =>
  scale && index !== ABSENT ? cssColour(scale.colour(Number(data[index])), TINT_OPACITY) : '';

export const isColumn = ({ shape, dtype }: TensorValue): boolean =>
  shape.length === 1 && (dtype === 'string' || (shape[0] ?? 0) > LONGEST_ROW_VECTOR);

export function planeGrid(value: TensorValue, plane: Plane, scale: Scale | null): Grid {
  const [isVector, turned] = [value.shape.length === 1, isColumn(value)];
  const at = (row: number, column: number): number =>
    turned ? plane.at(column, row) : plane.at(row, column);
  const path = (row: number): string =>
    value.kind === 'ragged' ? plane.coordinates(row, 0).slice(0, -1).join(', ') : String(row);
  return {
    rows: turned ? plane.columns : plane.rows,
    columns: turned ? 1 : plane.columns,
    rowLabel: (row) => (isVector && !turned ? 'value' : path(row)),
    columnLabel: (column) => (turned ? 'value' : String(column)),
    text: (row, column) => (at(row, column) === ABSENT ? null : elementText(value, at(row, column))),
    tint: (row, column) => tintOf(value, at(row, column), scale),
    absent:
      value.kind === 'ragged'
        ? { shown: '', copied: '' }
        : { shown: '·', copied: value.dtype === 'string' ? '""' : value.dtype === 'bool' ? 'false' : '0' },
  };
}

/** A sparse value as it is stored: a row for each listed element. */
export function entriesGrid(value: SparseValue, scale: Scale | null): Grid {
  const rank = value.shape.length;
  return {
    rows: value.data.length,
    columns: rank + 1,
    rowLabel: String,
    columnLabel: (column) => (column < rank ? `axis ${column}` : 'value'),
    text: (row, column) =>
      column < rank ? String(value.indices[row * rank + column]) : elementText(value, row),
    tint: (row, column) => (column < rank ? '' : tintOf(value, row, scale)),
    absent: { shown: '', copied: '' },
  };
}

/** Tabs and lines, which a spreadsheet takes as cells. */
export function gridText(grid: Grid): string {
  const line = (row: number): string =>
    Array.from({ length: grid.columns }, (_, column) => grid.text(row, column) ?? grid.absent.copied)
      .join('\t')
      .replace(/\t+$/, '');
  return Array.from({ length: grid.rows }, (_, row) => line(row)).join('\n');
}
