// Tables as spreadsheets save them. What could be read in two ways is refused, with the option that settles it.
import Papa from 'papaparse';
import { describe, didYouMean, nearest } from '../../base/describe.js';
import { arrayTypeOf, asDType, isHalf, type DType } from '../../base/dtypes.js';
import { ResourceExhaustedError } from '../../base/errors.js';
import { NDArray, type Scalar } from '../../tensor/ndarray.js';
import { encodeText } from '../../engine/stage.js';
import { kindOf } from '../common/file-kinds.js';
import { shortestFloat32 } from '../common/float-digits.js';
import { snapshot } from '../common/snapshot.js';
import { elementOf, isDatum, isNumber, spell, type DecimalMark } from './csv-numbers.js';
import { findDelimiter, parseRows, type Row } from './csv-rows.js';
import { NOT_TENSORS, refuse, toArray } from './stored.js';

export interface CsvOptions {
  dtype: DType;
  columns: readonly (string | number)[] | undefined;
  skipRows: number | undefined;
  delimiter: string | undefined;
  decimal: DecimalMark | undefined;
}

const MAX_BYTES = 64 * 2 ** 20;
const MAX_CELLS_WRITTEN = 2 ** 23;
/** Stands for the separator of a file that has one column. */
const NO_DELIMITER = '\x1f';

const cellAt = (row: Row, column: number): string => row.cells[column]?.trim() ?? '';
const place = (row: Row, column: number): string => `line ${row.line}, column ${column + 1}`;

function checkOptions({ dtype, columns, skipRows = 0, delimiter = ',', decimal = '.' }: CsvOptions): void {
  asDType(dtype);
  if (columns !== undefined && !Array.isArray(columns))
    refuse(`columns is an array of names or of positions from 0, not ${describe(columns)}`);
  if (!Number.isInteger(skipRows) || skipRows < 0)
    refuse(`skipRows is a count of lines, not ${describe(skipRows)}`);
  if (typeof delimiter !== 'string' || !/^[^\r\n"]$/.test(delimiter))
    refuse(`delimiter is one character, not ${describe(delimiter)}`);
  if (!['.', ','].includes(decimal)) refuse(`decimal is '.' or ',', not ${describe(decimal)}`);
}

function readText(bytes: Uint8Array, dtype: DType): string {
  const kind = kindOf(bytes, NOT_TENSORS);
  if (kind) refuse(`this is not a CSV file: ${kind}`);
  if (bytes.length > MAX_BYTES)
    throw new ResourceExhaustedError(`${bytes.length} bytes are over the limit of 64 MiB for CSV. Use .npy`);
  const text = new TextDecoder().decode(bytes);
  if (text.includes('\0') || (dtype === 'string' && text.includes('\ufffd')))
    refuse('this is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8"');
  // A table copied from a document may come with Markdown's fences.
  return (dtype === 'string' ? text : text.replace(/^```\w*$/gm, '')).replace(/\r\n?/g, '\n');
}

function readRows(whole: string, options: CsvOptions): { rows: Row[]; delimiter: string } {
  // Excel takes a first line of this form as the separator's name.
  const stated = /^"?sep=(.)"?\n/i.exec(whole)?.[1];
  const skipped = Math.max(options.skipRows ?? 0, stated ? 1 : 0);
  const text = whole.split('\n').slice(skipped).join('\n');
  let delimiter = options.delimiter ?? stated ?? findDelimiter(text, options.dtype === 'string');
  if (delimiter === ',' && options.decimal === ',' && !options.delimiter && !/"[^"]*,/.test(text))
    delimiter = undefined;
  delimiter ??= NO_DELIMITER;
  return { rows: parseRows(text, delimiter, skipped + 1), delimiter };
}

/** The positions to read: those asked for, or all that hold anything. */
function chooseColumns(data: Row[], header: Row | undefined, wanted: CsvOptions['columns']): number[] {
  const names = header?.cells.map((cell) => cell.trim().toLowerCase()) ?? [];
  if (!wanted) {
    const filled = new Set<number>();
    const named = header?.cells.slice(0, data[0]?.cells.length) ?? [];
    for (const cells of [named, ...data.map((row) => row.cells)])
      cells.forEach((cell, i) => cell.trim() && filled.add(i));
    return [...filled].sort((a, b) => a - b);
  }
  return wanted.map((column) => {
    if (typeof column === 'number' && Number.isInteger(column) && column >= 0) return column;
    const name = String(column).trim().toLowerCase();
    if (names.indexOf(name) !== names.lastIndexOf(name))
      refuse(`two columns are named ${describe(column)}. Give its position instead`);
    if (names.includes(name)) return names.indexOf(name);
    refuse(
      `no column is named ${describe(column)}.${header ? didYouMean(nearest(name, header.cells)) : ' The file has no header.'}`,
    );
  });
}

/** With commas alone, 1,5 may be one number. A header of one cell, or a row of one, would fit that. */
function checkCommas(data: Row[], above: Row | undefined): void {
  const isOneNumber = ({ cells }: Row) =>
    /^[+-]?[\d.]*\d(,\d+(e[+-]?\d+)?)?$/i.test(cells.join(',')) && isNumber(cells.join(','));
  if (!data.every(isOneNumber)) return;
  const split = data.find(({ cells }) => cells.length === 2);
  const hasSign = above?.cells.length === 1 || data.some(({ cells }) => /^(0\d|$)/.test(cells[1] ?? ''));
  if (split && hasSign) {
    refuse(
      `line ${split.line}: '${split.cells.join(',')}' may be one number or two. Set decimal to ',' for one, or delimiter to ',' for two`,
    );
  }
}

/** The mark that the cells prove. Where both would do and the values differ, only a comma-separated file is clear. */
function findDecimal(data: Row[], columns: number[], delimiter: string): DecimalMark {
  let doubt: string | undefined;
  for (const row of data) {
    for (const column of columns) {
      const cell = cellAt(row, column);
      const [byPoint, byComma] = [spell(cell, '.'), spell(cell, ',')];
      if (byPoint === byComma) continue;
      if (!byPoint || !byComma) return byPoint ? '.' : ',';
      if (cell.includes(',') || delimiter === ';' || delimiter === '\t')
        doubt ??= `${place(row, column)}: '${cell}' may be ${byPoint} or ${byComma}. Set decimal to '.' for the first, or to ',' for the second`;
    }
  }
  return doubt ? refuse(doubt) : '.';
}

function refuseCell(row: Row, column: number, isFirst: boolean, decimal: DecimalMark): never {
  const cell = cellAt(row, column);
  const orHeader = isFirst ? `. If the line is a header, set skipRows to ${row.line}` : '';
  const complaint = !cell
    ? 'the cell is empty or missing. Fill it in (nan stands for no value), or remove the row'
    : isNumber(cell)
      ? `'${cell}' does not have the decimal mark '${decimal}' that the file has elsewhere. Write all numbers alike`
      : `${describe(cell)} is not a number. Correct it, remove the row, or leave the column out with the columns option`;
  refuse(`${place(row, column)}: ${complaint}${orHeader}`);
}

function readNumbers(data: Row[], columns: number[], dtype: DType, decimal: DecimalMark): NDArray {
  // Checked before allocating, since one long row would otherwise multiply by all the short ones.
  for (const row of data) {
    const absent = columns.find((column) => column >= row.cells.length);
    if (absent !== undefined) refuseCell(row, absent, row === data[0], decimal);
  }
  const elements = new (arrayTypeOf(dtype))(data.length * columns.length);
  let next = 0;
  for (const row of data) {
    for (const column of columns) {
      const cell = cellAt(row, column);
      const spelled = spell(cell, decimal) ?? refuseCell(row, column, row === data[0], decimal);
      elements[next++] =
        elementOf(spelled, dtype) ??
        refuse(
          `${place(row, column)}: ${dtype} cannot hold ${describe(cell)}. Correct it, or choose another dtype`,
        );
    }
  }
  const array = new NDArray(dtype, [data.length, columns.length], elements);
  return isHalf(dtype) ? toArray(snapshot(array)) : array;
}

/** Nothing tells a header from other text, so the first row is one only if columns are chosen by name. */
function readStrings(rows: Row[], wanted: CsvOptions['columns']): NDArray {
  const header = wanted?.some((column) => typeof column === 'string') ? rows.shift() : undefined;
  const columns = chooseColumns(rows, header, wanted);
  const texts = rows.flatMap((row) =>
    columns.map(
      (column) =>
        row.cells[column] ??
        refuse(
          `${place(row, column)}: the cell is missing. Make all rows equally long, or pass over a title with skipRows`,
        ),
    ),
  );
  return new NDArray('string', [rows.length, columns.length], texts);
}

export function decodeCsv(bytes: Uint8Array, options: CsvOptions): NDArray {
  checkOptions(options);
  const { rows, delimiter } = readRows(readText(bytes, options.dtype), options);
  if (!rows.length) refuse('the file has no rows');
  if (options.dtype === 'string') return readStrings(rows, options.columns);

  const first = rows.findIndex((row) => row.cells.some((cell) => isDatum(cell.trim())));
  if (first < 0)
    refuse(`no row has a number; line ${rows.at(-1)?.line} has ${describe(rows.at(-1)?.cells[0])}`);
  const [above, data] = [rows[first - 1], rows.slice(first)];
  if (delimiter === ',' && !options.delimiter && !options.decimal) checkCommas(data, above);
  // A title has one cell, and words split at spaces are no column names.
  const isHeader = above && delimiter !== ' ' && above.cells.filter((cell) => cell.trim()).length > 1;
  const columns = chooseColumns(data, isHeader || options.columns ? above : undefined, options.columns);
  if (isHeader && !options.columns) checkHeader(above, columns);
  return readNumbers(data, columns, options.dtype, options.decimal ?? findDecimal(data, columns, delimiter));
}

/** Data frames write their row numbers under an empty name, and those are no data. */
function checkHeader(header: Row, columns: number[]): void {
  const [first = 0, second = 0] = columns;
  const width = (columns.at(-1) ?? 0) + 1;
  if (header.cells.length < width) {
    refuse(
      `line ${header.line} names ${header.cells.length} columns, but a row has ${width}. Is a comma both separator and decimal mark? If the line is a title, set skipRows to ${header.line}`,
    );
  }
  if (cellAt(header, first) || !cellAt(header, second)) return;
  refuse(
    `${place(header, first)}: the header gives this column no name, so it may only number the rows. Name it, or choose the others with the columns option`,
  );
}

function cellText(element: Scalar, dtype: DType): string {
  if (typeof element !== 'number') return String(element);
  if (dtype === 'bool') return element ? 'TRUE' : 'FALSE';
  if (!Number.isFinite(element)) return String(element).toLowerCase().replace('infinity', 'inf');
  if (Object.is(element, -0)) return '-0';
  return String(dtype.includes('float') && dtype !== 'float64' ? shortestFloat32(element) : element);
}

export function encodeCsv({ dtype, shape, data }: NDArray): Uint8Array<ArrayBuffer> {
  if (data.length > MAX_CELLS_WRITTEN)
    throw new ResourceExhaustedError(
      `${data.length} cells are over the limit of ${MAX_CELLS_WRITTEN} for CSV. Use .npy`,
    );
  const width = shape.length > 1 ? (shape.at(-1) ?? 1) : 1;
  const cells = Array.from<Scalar, string>(data, (element) => cellText(element, dtype));
  const rows = Array.from({ length: cells.length && cells.length / width }, (_, i) =>
    cells.slice(i * width, (i + 1) * width),
  );
  // Spreadsheets run a cell that starts like a formula, and read UTF-8 only after a byte order mark.
  const isText = dtype === 'string';
  const table = Papa.unparse(rows, {
    newline: '\n',
    quotes: isText,
    escapeFormulae: isText && /^[=+\-@\t\r]/,
  });
  return encodeText(`${isText ? '\ufeff' : ''}${table}\n`) as Uint8Array<ArrayBuffer>;
}
