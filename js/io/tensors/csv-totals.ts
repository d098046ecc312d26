// A row of totals parses as data, but a spreadsheet's author is unlikely to have meant it as such.
import { spell, type DecimalMark } from './csv-numbers.js';
import { cellAt, type Row } from './csv-rows.js';
import { refuse } from './refuse.js';

const TOTAL = /^((grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|suma|итого|合计|合計|总计):?$/i;
/** The cells above a total may have been rounded for display. */
const TOTAL_TOLERANCE = 0.01;

/** A last row counts as totals if it is labelled so and has a column's sum, since a firm may be called Total. */
export function checkTotals(data: Row[], decimal: DecimalMark): void {
  const last = data.at(-1);
  if (!last || data.length < 2 || !last.cells.some((cell) => TOTAL.test(cell.trim()))) return;
  const valueAt = (row: Row, position: number) => Number(spell(cellAt(row, position), decimal));
  const isSum = (position: number) => {
    const sum = data.slice(0, -1).reduce((total, row) => total + (valueAt(row, position) || 0), 0);
    return Math.abs(valueAt(last, position) - sum) <= TOTAL_TOLERANCE * Math.abs(sum);
  };
  if (![...last.cells.keys()].some(isSum)) return;
  refuse(
    `line ${last.line} has the totals of the rows above it`,
    (option) => `Set ${option('skipFooter')} to 1 to leave it out, or to 0 to read it as data`,
  );
}
