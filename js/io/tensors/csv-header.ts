// Tells a table's header from its titles and its data, and finds columns by name.
import { describe, nearest } from '../../base/describe.js';
import { isDatum, isNumber } from './csv-numbers.js';
import { cellAt, placeOf, type Row } from './csv-rows.js';
import { refuse } from './stored.js';

export interface Table {
  header: Row | undefined;
  data: Row[];
}

const filledCount = (row: Row): number => row.cells.filter((cell) => cell.trim()).length;

/** A title has one cell, unless the table has only one column. */
function indexAfterTitles(rows: Row[]): number {
  return Math.max(
    rows.findIndex((row) => filledCount(row) > 1),
    0,
  );
}

/** For a table that is known to have a header. */
export function splitAtHeader(rows: Row[]): Table {
  const at = indexAfterTitles(rows);
  return { header: rows[at], data: rows.slice(at + 1) };
}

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

const plainName = (name: string): string =>
  name
    .trim()
    .replace(/^#\s*(?=.)/, '')
    .toLowerCase();

/** A name matches in any letter case, unless that would make two alike. */
export function positionOf(column: string | number, header: Row | undefined): number {
  if (typeof column === 'number' && Number.isInteger(column) && column >= 0) return column;
  const name = String(column);
  const names = header?.cells.map((cell) => cell.trim()) ?? [];
  const matching = (test: (other: string) => boolean) => names.flatMap((other, i) => (test(other) ? i : []));
  const exact = matching((other) => other === name);
  const [position, twin] = exact.length ? exact : matching((other) => plainName(other) === plainName(name));
  if (twin !== undefined) refuse(`two columns are named ${describe(column)}. Give its position instead`);
  if (position !== undefined) return position;
  refuse(
    `no column is named ${describe(column)}.${header ? '' : ' The file has no header.'}`,
    undefined,
    nearest(name, names),
  );
}

/** The positions of the columns that have a name or hold anything. */
export function filledPositions({ header, data }: Table): number[] {
  const filled = new Set<number>();
  const named = header?.cells.slice(0, data[0]?.cells.length) ?? [];
  for (const cells of [named, ...data.map((row) => row.cells)])
    cells.forEach((cell, i) => cell.trim() && filled.add(i));
  return [...filled].sort((a, b) => a - b);
}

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
