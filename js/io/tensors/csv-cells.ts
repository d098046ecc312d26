// From a cell's text to an element. What could be read in two ways is refused, with the option that settles it.
import { describe } from '../../base/describe.js';
import type { DType } from '../../base/dtypes.js';
import { elementOf, isMissing, isNumber, spell, type DecimalMark } from './csv-numbers.js';
import { cellAt, placeOf, type Row } from './csv-rows.js';
import { refuse } from './stored.js';

const MAX_WHOLE_FLOAT32 = 2 ** 24;

export type EmptyValue = number | bigint | boolean | string;

/** How to read one column. */
export interface Column {
  /** Counted from 0. */
  position: number;
  dtype: DType;
  /** What an empty cell means. Without it, one is an error among numbers. */
  empty: EmptyValue | undefined;
}

/** The mark that the cells prove. Where both would do and the values differ, only a comma-separated file is clear. */
export function findDecimal(data: Row[], columns: Column[], delimiter: string): DecimalMark {
  const positions = columns.filter(({ dtype }) => dtype !== 'string').map(({ position }) => position);
  let doubt: string | undefined;
  for (const row of data) {
    for (const position of positions) {
      const cell = cellAt(row, position);
      const [byPoint, byComma] = [spell(cell, '.'), spell(cell, ',')];
      if (byPoint === byComma) continue;
      if (!byPoint || !byComma) return byPoint ? '.' : ',';
      if (cell.includes(',') || delimiter === ';' || delimiter === '\t')
        doubt ??= `${placeOf(row, position)}: '${cell}' may be ${byPoint} or ${byComma}`;
    }
  }
  return doubt
    ? refuse(doubt, (option) => `Set ${option('decimal')} to '.' for the first, or to ',' for the second`)
    : '.';
}

/**
 * A column holds numbers if most of its values are numbers, so that a slip among them is reported.
 * Whole numbers may be identifiers or timestamps, so they get a dtype that keeps every digit.
 */
export function findDType(data: Row[], position: number): DType {
  const cells = data.map((row) => cellAt(row, position)).filter((cell) => !isMissing(cell));
  if (2 * cells.filter(isNumber).length < cells.length) return 'string';
  if (!cells.every((cell) => /^[+-]?\d+$/.test(cell))) return 'float32';
  const values = cells.map(Number);
  if (!values.every(Number.isSafeInteger)) return 'string';
  return values.every((value) => Math.abs(value) <= MAX_WHOLE_FLOAT32) ? 'float32' : 'float64';
}

function complaintAbout(cell: string, decimal: DecimalMark): string {
  if (!cell) return 'the cell is empty';
  return isNumber(cell) && !isMissing(cell)
    ? `'${cell}' does not have the decimal mark '${decimal}' that the file has elsewhere`
    : `${describe(cell)} is not a number`;
}

function adviceAbout(cell: string, option: (name: string) => string): string {
  const sayWhatItMeans = `say what it means with the ${option('empty')} option, such as NaN`;
  if (!cell) return `Fill it in, remove the row, or ${sayWhatItMeans}`;
  if (isMissing(cell)) return `If it stands for no value, ${sayWhatItMeans}`;
  return isNumber(cell)
    ? 'Write all numbers alike'
    : `Correct it, remove the row, leave the column out with the ${option('columns')} option, or read it as strings`;
}

/** `firstRow` is the one that may be a header after all. */
export function readNumber(row: Row, column: Column, decimal: DecimalMark, firstRow?: Row): number | bigint {
  const { position, dtype, empty } = column;
  const cell = cellAt(row, position);
  let spelled = spell(cell, decimal);
  if (spelled === undefined && empty !== undefined && isMissing(cell)) spelled = spell(String(empty), '.');
  if (spelled === undefined) {
    refuse(`${placeOf(row, position)}: ${complaintAbout(cell, decimal)}`, (option) => {
      const orHeader = `. If the line is a header, set ${option('skipRows')} to ${row.line}`;
      return adviceAbout(cell, option) + (row === firstRow ? orHeader : '');
    });
  }
  const element = elementOf(spelled, dtype);
  if (element !== undefined) return element;
  const value = isMissing(cell) ? `${String(empty)}, which an empty cell means` : describe(cell);
  refuse(`${placeOf(row, position)}: ${dtype} cannot hold ${value}. Correct it, or choose another dtype`);
}

export const readString = (row: Row, { position, empty = '' }: Column): string =>
  row.cells[position] || String(empty);

/** A row that ends early may have lost a cell anywhere, so it does not count as having empty ones. */
export function checkLength(row: Row, columns: Column[]): void {
  const absent = columns.find(({ position }) => position >= row.cells.length);
  if (absent) {
    refuse(
      `${placeOf(row, absent.position)}: the cell is empty or missing, as the row ends before it`,
      (option) => `Make all rows equally long, or skip a title with ${option('skipRows')}`,
    );
  }
}
