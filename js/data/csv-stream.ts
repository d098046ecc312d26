// A CSV file as a stream of rows, and a row as an element.
import { blamed } from '../base/blame.js';
import { describe } from '../base/describe.js';
import { arrayTypeOf, findDType, isHalf, type DType } from '../base/dtypes.js';
import { InvalidArgumentError, ResourceExhaustedError } from '../base/errors.js';
import { chunksOf } from '../io/files/files.js';
import { readNumber, type EmptyValue } from '../io/tensors/csv-cells.js';
import { findDialect } from '../io/tensors/csv-dialect.js';
import { splitAtHeader } from '../io/tensors/csv-header.js';
import { isMissing, type DecimalMark } from '../io/tensors/csv-numbers.js';
import { LINE_END, parseRows, placeOf, quotedCells, type Dialect, type Row } from '../io/tensors/csv-rows.js';
import { staticValue } from '../runtime/convert.js';
import { Operand } from '../tensor/operand.js';
import { arrayOf, refuseElement, store, stringOf, type Stored } from './stored.js';

const MAX_ROW_LENGTH = 2 ** 24;

export interface Field {
  position: number;
  dtype: DType;
  /** What an empty cell means. Without it the cell is required. */
  empty: EmptyValue | undefined;
}

/** A dtype or an empty tensor makes a column required. Any other value is its default, and gives its dtype. */
export function fieldOf(recordDefault: unknown, position: number): Field {
  const dtype = typeof recordDefault === 'string' ? findDType(recordDefault) : undefined;
  if (dtype) return { position, dtype, empty: undefined };
  const known =
    recordDefault instanceof Operand ? (staticValue(recordDefault) ?? recordDefault) : recordDefault;
  const array = arrayOf(store(known));
  if (array.size > 1)
    throw new InvalidArgumentError(
      `a column's default is one value or a dtype, not ${describe(recordDefault)}`,
    );
  return { position, dtype: array.dtype, empty: array.size ? array.item() : undefined };
}

const encoder = new TextEncoder();

export function readField(row: Row, field: Field, decimal: DecimalMark, naValue: string): Stored {
  const { position, dtype, empty } = field;
  const given = row.cells[position] ?? '';
  const cell = dtype === 'string' ? given : given.trim();
  const isEmpty = !cell || cell === naValue || (dtype !== 'string' && isMissing(cell));
  if (isEmpty && empty === undefined)
    refuseElement(
      `${placeOf(row, position)}: the field is required but missing. Give the column a default value`,
    );
  if (dtype === 'string') return stringOf(encoder.encode(isEmpty ? String(empty) : cell));
  const value = isEmpty ? (empty as number) : readNumber(row, field, decimal);
  if (isHalf(dtype)) return store(value, dtype);
  const elements = new (arrayTypeOf(dtype))(1);
  elements[0] = dtype.endsWith('int64') ? BigInt(value) : Number(value);
  return { dtype, shape: [], raw: new Uint8Array(elements.buffer) };
}

/** How much of the text is whole rows. A quote that is still open may hold line ends. */
function wholeRowsIn(text: string, { delimiter, isPadded }: Dialect): number {
  const quoted = quotedCells(delimiter, isPadded);
  const masked = text.replace(quoted, (cell) => '_'.repeat(cell.length));
  const open = `${masked}"`.search(quoted);
  // A last carriage return may be half of a line end.
  const closed = masked.slice(0, open < 0 ? undefined : open).replace(/\r$/, '');
  return Math.max(closed.lastIndexOf('\n'), closed.lastIndexOf('\r')) + 1;
}

function* textOf(path: string, encoding: string): Generator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: !!chunk });
    } catch {
      refuseElement(`this is not ${encoding} text. In a spreadsheet, save it as "CSV UTF-8"`);
    }
  };
  for (const chunk of chunksOf(path)) yield decode(chunk);
  yield decode();
}

/** A run of rows, with what the start of the file says about them. */
export interface RowRun {
  header: Row | undefined;
  rows: Row[];
  delimiter: string;
}

export interface CsvFormat {
  header: boolean;
  /** Found from the file if it is not given. */
  fieldDelim: string | undefined;
  encoding?: string | undefined;
}

export function* rowRuns(path: string, format: CsvFormat): Generator<RowRun> {
  let dialect: Dialect | undefined;
  let header: Row | undefined;
  let pending = '';
  let line = 1;
  function runOf(length: number, known: Dialect): RowRun {
    const text = pending.slice(0, length);
    pending = pending.slice(length);
    let rows = parseRows(text, known, line);
    line += text.match(LINE_END)?.length ?? 0;
    if (format.header && !header) ({ header, data: rows } = splitAtHeader(rows));
    return { header, rows, delimiter: known.delimiter };
  }
  try {
    for (const text of textOf(path, format.encoding ?? 'utf-8')) {
      pending += text;
      dialect ??= findDialect(pending, false, format.fieldDelim);
      yield runOf(wholeRowsIn(pending, dialect), dialect);
      if (pending.length > MAX_ROW_LENGTH)
        throw new ResourceExhaustedError(`line ${line}: the row is over 16 MiB long. Is a quote not closed?`);
    }
    if (dialect) yield runOf(pending.length, dialect);
  } catch (error) {
    throw error instanceof InvalidArgumentError ? blamed(path, error) : error;
  }
}
