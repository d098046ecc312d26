// Reads a whole table, as a matrix or as named columns.
import { describe } from '../../base/describe.js';
import { asDType } from '../../base/dtypes.js';
import { ResourceExhaustedError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { NDArray } from '../../tensor/ndarray.js';
import { kindOf } from '../common/file-kinds.js';
import { findDecimal } from './csv-cells.js';
import { describeColumns, readArray } from './csv-columns.js';
import { findDialect, NO_DELIMITER, refuseDelimiters } from './csv-dialect.js';
import { checkDashes, filledPositions, positionOf, splitAtHeader, type Table } from './csv-header.js';
import { isDatum, isNumber } from './csv-numbers.js';
import { checkOptions, type CsvOptions } from './csv-options.js';
import { cellAt, LINE_END, parseRows, placeOf, type Dialect, type Row } from './csv-rows.js';
import { checkRowNumbers, checkWidth, namesColumns, splitAtNumbers, splitMixed } from './csv-table.js';
import { checkTotals } from './csv-totals.js';
import { hasWrittenStrings, withoutApostrophe } from './csv-write.js';
import { refuse } from './refuse.js';
import { NOT_TENSORS } from './stored.js';

const MAX_BYTES = 64 * 2 ** 20;
const NOT_UTF8 = 'this is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8"';

/** A file cut into rows. */
interface Sheet {
  text: string;
  dialect: Dialect;
  rows: Row[];
  /** Whether its strings can be trusted. Numbers read the same in most encodings. */
  isUtf8: boolean;
  /** Whether it starts as the strings that saveCsv writes do. */
  isWritten: boolean;
}

function decode(bytes: Uint8Array): Pick<Sheet, 'text' | 'isUtf8' | 'isWritten'> {
  const kind = kindOf(bytes, NOT_TENSORS);
  if (kind) refuse(`this is not a CSV file: ${kind}`);
  if (bytes.length > MAX_BYTES)
    throw new ResourceExhaustedError(`${bytes.length} bytes are over the limit of 64 MiB for CSV. Use .npy`);
  const text = new TextDecoder().decode(bytes);
  if (hasWrittenStrings(bytes)) return { text, isUtf8: true, isWritten: true };
  if (text.includes('\0')) refuse(NOT_UTF8);
  return { text, isUtf8: !text.includes('\ufffd'), isWritten: false };
}

function afterLines(text: string, count: number): string {
  if (!count) return text;
  for (const { index, 0: end } of text.matchAll(LINE_END))
    if (!--count) return text.slice(index + end.length);
  return '';
}

function readSheet(bytes: Uint8Array, options: CsvOptions, isText: boolean): Sheet {
  checkOptions(options);
  const { text, isUtf8, isWritten } = decode(bytes);
  // Excel takes a first line of this form as the delimiter's name.
  const stated = /^"?sep=([^"\r\n\ufeff])"?[\r\n]/i.exec(text)?.[1];
  const skipped = Math.max(options.skipRows ?? 0, stated ? 1 : 0);
  const body = afterLines(text, skipped);
  let dialect = findDialect(body, isText, options.delimiter ?? stated);
  if (dialect.delimiter === ',' && options.decimal === ',' && !options.delimiter && !/"[^"]*,/.test(body))
    dialect = findDialect(body, isText, NO_DELIMITER);
  const rows = parseRows(body, dialect, skipped + 1);
  rows.length = Math.max(rows.length - (options.skipFooter ?? 0), 0);
  if (!rows.length) refuse('the file has no rows');
  if (isWritten) for (const row of rows) row.cells = row.cells.map(withoutApostrophe);
  return { text, dialect, rows, isUtf8, isWritten };
}

/** np.savetxt writes the header as a comment, just above the first row. */
function commentedHeader({ text, dialect, rows: [first] }: Sheet, skipRows = 0): Row | undefined {
  if (!first?.cells.some((cell) => isNumber(cell.trim())) || first.line - 1 <= skipRows) return undefined;
  const line = first.line - 1;
  const comment = /^\s*#\s*(.+)/.exec(text.split(LINE_END, line).at(-1) ?? '')?.[1] ?? '';
  const cells = comment
    .trim()
    .split(dialect.delimiter === ' ' ? / +/ : dialect.delimiter)
    .map((cell) => cell.replaceAll('"', ''));
  // A column of row numbers is often named #.
  if (comment && !cells[0]) cells[0] = '#';
  if (cells.length === first.cells.length - 1 && dialect.delimiter === '\t') cells.unshift('#');
  const fits =
    cells.length === first.cells.length && cells.every((cell) => cell.trim() && !isDatum(cell.trim()));
  return fits ? { line, cells } : undefined;
}

/** `guess` is for a file of which neither the options nor a comment say whether it has a header. */
function splitRows(sheet: Sheet, options: CsvOptions, guess: (rows: Row[]) => Table): Table {
  if (options.header === false) return { header: undefined, data: sheet.rows };
  const header = commentedHeader(sheet, options.skipRows);
  if (header) return { header, data: sheet.rows };
  return options.header ? splitAtHeader(sheet.rows) : guess(sheet.rows);
}

/** With commas alone, 1,5 may be one number. A header of one cell, or a row of one, would fit that. */
function checkCommas({ header, data }: Table, { dialect }: Sheet, options: CsvOptions): void {
  if (dialect.delimiter !== ',' || options.delimiter || options.decimal) return;
  const isOneNumber = ({ cells }: Row) =>
    /^[+-]?[\d.]*\d(,\d+(e[+-]?\d+)?)?$/i.test(cells.join(',')) && isNumber(cells.join(','));
  if (!data.every(isOneNumber)) return;
  const split = data.find(({ cells }) => cells.length === 2);
  const hasSign = header?.cells.length === 1 || data.some(({ cells }) => /^(0\d|$)/.test(cells[1] ?? ''));
  if (split && hasSign) {
    refuse(
      `line ${split.line}: '${split.cells.join(',')}' may be one number or two`,
      (option) => `Set ${option('decimal')} to ',' for one, or ${option('delimiter')} to ',' for two`,
    );
  }
}

/** Bars often join a list within a cell, so with a comma as often in each row, 1,3|4 may be 1 and 3|4. */
function checkBars({ header, data }: Table, { dialect }: Sheet, options: CsvOptions): void {
  // Reading every column settles it, since 3|4 is no number.
  if (dialect.delimiter !== '|' || header || !options.columns || options.delimiter || options.decimal) return;
  const widths = new Set(data.map(({ cells }) => cells.join('|').split(',').length));
  if (widths.size === 1 && !widths.has(1)) refuseDelimiters(['|', ',']);
}

const usesNames = ({ columns }: CsvOptions): boolean =>
  !!columns?.some((column) => typeof column === 'string');

/** Nothing tells a header from other text, so there is one only if the options say so or choose by name. */
function stringMatrix(sheet: Sheet, options: CsvOptions): [Table, positions: number[]] {
  if (!sheet.isUtf8) refuse(NOT_UTF8);
  const { rows } = sheet;
  const table =
    (options.header ?? usesNames(options)) ? splitAtHeader(rows) : { header: undefined, data: rows };
  if (table.header) checkWidth(table.header, table.data);
  if (options.columns) return [table, options.columns.map((column) => positionOf(column, table.header))];
  // In a table that was saved here, an empty column is as much meant as any other.
  const filled = filledPositions(table);
  const all = sheet.isWritten || !filled.length ? (rows[0]?.cells.keys() ?? []) : [];
  return [table, [...new Set([...all, ...filled])]];
}

function numberMatrix(sheet: Sheet, options: CsvOptions): [Table, positions: number[]] {
  const table = splitRows(sheet, options, splitAtNumbers);
  const { header, data } = table;
  checkCommas(table, sheet, options);
  checkBars(table, sheet, options);
  checkDashes(table);
  // Words split at spaces are a title, unless the options ask for them.
  const isHeader = namesColumns(header) && (sheet.dialect.delimiter !== ' ' || usesNames(options));
  const isRagged = data.some(({ cells }) => cells.length !== data[0]?.cells.length);
  if (isHeader && (!options.columns || usesNames(options) || isRagged)) checkWidth(header, data);
  if (options.columns) return [table, options.columns.map((column) => positionOf(column, header))];
  const positions = filledPositions({ header: isHeader ? header : undefined, data });
  if (isHeader) checkRowNumbers(header, positions);
  // A file of one column may have nothing but empty cells.
  return [table, positions.length ? positions : [0]];
}

export function decodeCsv(bytes: Uint8Array, options: CsvOptions): NDArray {
  if (isPlainObject(options.dtype))
    refuse('a matrix has one dtype. For columns of different dtypes, use tf.io.loadCsvColumns');
  const dtype = asDType(options.dtype);
  const sheet = readSheet(bytes, options, dtype === 'string');
  const [table, positions] = (dtype === 'string' ? stringMatrix : numberMatrix)(sheet, options);
  const columns = describeColumns(table, positions, options);
  const decimal = options.decimal ?? findDecimal(table.data, columns, sheet.dialect.delimiter);
  if (dtype !== 'string' && options.skipFooter === undefined) checkTotals(table.data, decimal);
  return readArray(table.data, columns, dtype, [table.data.length, columns.length], decimal);
}

/** A column has the name by which it was chosen, or else the header's, or else its position. */
function namesOf(header: Row | undefined, positions: number[], chosen: CsvOptions['columns']): string[] {
  const names = new Set<string>();
  positions.forEach((position, i) => {
    const given = chosen?.[i];
    const name = typeof given === 'string' ? given : (header && cellAt(header, position)) || String(position);
    if (names.has(name)) {
      refuse(
        `${header ? `${placeOf(header, position)}: ` : ''}two columns are named ${describe(name)}`,
        (option) => `Rename one, or choose among them with the ${option('columns')} option`,
      );
    }
    names.add(name);
  });
  return [...names];
}

export function decodeCsvColumns(bytes: Uint8Array, options: CsvOptions): Record<string, NDArray> {
  const sheet = readSheet(bytes, options, false);
  const table = splitRows(sheet, options, splitMixed);
  const { header, data } = table;
  checkCommas(table, sheet, options);
  checkBars(table, sheet, options);
  checkDashes(table);
  if (header) checkWidth(header, data);
  const positions = options.columns?.map((column) => positionOf(column, header)) ?? filledPositions(table);
  if (header && !options.columns) checkRowNumbers(header, positions);
  const names = namesOf(header, positions, options.columns);
  const columns = describeColumns(table, positions, options);
  if (!sheet.isUtf8 && (columns.some(({ dtype }) => dtype === 'string') || names.join().includes('\ufffd')))
    refuse(NOT_UTF8);
  const decimal = options.decimal ?? findDecimal(data, columns, sheet.dialect.delimiter);
  if (options.skipFooter === undefined) checkTotals(data, decimal);
  return Object.fromEntries(
    columns.map((column, i) => [
      names[i] as string,
      readArray(data, [column], column.dtype, [data.length], decimal),
    ]),
  );
}
