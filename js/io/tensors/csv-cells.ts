// From a cell's text to an element. What could be read in two ways is refused, with the option that settles it.
import { describe } from '../../base/describe.js';
import type { DType } from '../../base/dtypes.js';
import { elementOf, isMissing, isNumber, spell, type DecimalMark } from './csv-numbers.js';
import { cellAt, placeOf, type Row } from './csv-rows.js';
import { refuse } from './refuse.js';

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
