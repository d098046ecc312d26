// Tells a table's header from its titles, and finds columns by name.
import { describe, nearest } from '../../base/describe.js';
import type { Row } from './csv-rows.js';
import { refuse } from './refuse.js';

export interface Table {
  header: Row | undefined;
  data: Row[];
}

export const filledCount = (row: Row): number => row.cells.filter((cell) => cell.trim()).length;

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

/** Just below the header, dashes are a rule or say that the columns have no units. Elsewhere they are empty cells. */
export function checkDashes({ header, data: [first] }: Table): void {
  const filled = first?.cells.map((cell) => cell.trim()).filter(Boolean) ?? [];
  if (!header || !first || first.cells.length < 2 || !filled.length) return;
  if (!filled.every((cell) => /^(:?[-–—=]+:?|\[-\]|\(-\))$/.test(cell))) return;
  refuse(
    `line ${first.line} has only dashes, so it may be a rule or a row of units. Remove it, or write NA for no value`,
  );
}
