// Finds the header of a table that is read whole, and checks the rows against it.
import { describe } from '../../base/describe.js';
import { filledCount, splitAtHeader, type Table } from './csv-header.js';
import { isDatum, isNumber } from './csv-numbers.js';
import { cellAt, placeOf, type Row } from './csv-rows.js';
import { refuse } from './refuse.js';

/** For a table that may have text in any column: its first row is the header, if that has no number. */
export function splitMixed(rows: Row[]): Table {
  const { header, data } = splitAtHeader(rows);
  const position = header?.cells.findIndex((cell) => isNumber(cell.trim())) ?? -1;
  if (!header || position < 0) return { header, data };
  refuse(
    `${placeOf(header, position)}: a header is expected, but ${describe(cellAt(header, position))} is a number`,
    (option) => `Set ${option('header')} to true if the line is the header, or to false if the file has none`,
  );
}

/** For a table of numbers: the data starts with the first of them, and the row above may be a header. */
export function splitAtNumbers(rows: Row[]): Table {
  let first = rows.findIndex((row) => row.cells.some((cell) => isDatum(cell.trim())));
  const numeric = rows[first]?.cells.map((cell) => isDatum(cell.trim()));
  if (!numeric)
    refuse(`no row has a number; line ${rows.at(-1)?.line} has ${describe(rows.at(-1)?.cells[0])}`);
  // The first rows may have an empty cell in the place of each number.
  const lacksNumbers = (row?: Row) =>
    row?.cells.length === numeric.length && numeric.every((isOne, i) => !isOne || !cellAt(row, i));
  while (lacksNumbers(rows[first - 1])) first--;
  return { header: rows[first - 1], data: rows.slice(first) };
}

export const namesColumns = (header: Row | undefined): header is Row => !!header && filledCount(header) > 1;

/** In a row that is longer than the header, the cells may have moved from under their names. */
export function checkWidth(header: Row, data: Row[]): void {
  const { length } = header.cells;
  const long = data.find(({ cells }) => cells.length > length && cells.slice(length).join('').trim());
  if (!long) return;
  refuse(
    `line ${header.line} names ${length} columns, but a row has ${long.cells.length}, on line ${long.line}. Is a comma both separator and decimal mark?`,
    (option) => `If the line is a title, set ${option('skipRows')} to ${header.line}`,
  );
}

/** Data frames write their row numbers under an empty name, and those are no data. */
export function checkRowNumbers(header: Row, [first = 0, second = 0]: number[]): void {
  if (cellAt(header, first) || !cellAt(header, second)) return;
  refuse(
    `${placeOf(header, first)}: the header gives this column no name, so it may only number the rows`,
    (option) => `Name it, or choose the others with the ${option('columns')} option`,
  );
}
