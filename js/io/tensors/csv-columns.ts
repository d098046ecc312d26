// From the columns of a table that is read whole to arrays.
import { arrayTypeOf, asDType, isHalf, type DType } from '../../base/dtypes.js';
import { isPlainObject } from '../../base/nest.js';
import type { Shape } from '../../base/shape.js';
import { NDArray } from '../../tensor/ndarray.js';
import { snapshot } from '../common/snapshot.js';
import { readNumber, type Column } from './csv-cells.js';
import type { Table } from './csv-header.js';
import { isMissing, isNumber, type DecimalMark } from './csv-numbers.js';
import { byPosition, type CsvOptions } from './csv-options.js';
import { cellAt, placeOf, type Row } from './csv-rows.js';
import { refuse } from './refuse.js';
import { toArray } from './stored.js';

const MAX_WHOLE_FLOAT32 = 2 ** 24;

/**
 * A column holds numbers if most of its values are numbers, so that a slip among them is reported.
 * Whole numbers may be identifiers or timestamps, so they get a dtype that keeps every digit.
 */
function findDType(data: Row[], position: number): DType {
  const cells = data.map((row) => cellAt(row, position)).filter((cell) => !isMissing(cell));
  if (2 * cells.filter(isNumber).length < cells.length) return 'string';
  if (!cells.every((cell) => /^[+-]?\d+$/.test(cell))) return 'float32';
  const values = cells.map(Number);
  if (!values.every(Number.isSafeInteger)) return 'string';
  return values.every((value) => Math.abs(value) <= MAX_WHOLE_FLOAT32) ? 'float32' : 'float64';
}

/** A row that ends early may have lost a cell anywhere, so it does not count as having empty ones. */
function checkLength(row: Row, columns: Column[]): void {
  const absent = columns.find(({ position }) => position >= row.cells.length);
  if (absent) {
    refuse(
      `${placeOf(row, absent.position)}: the cell is empty or missing, as the row ends before it`,
      (option) => `Make all rows equally long, or skip a title with ${option('skipRows')}`,
    );
  }
}

/** One value for empty cells goes to the columns of its kind: a string to strings, and any other to numbers. */
export function describeColumns(table: Table, positions: number[], { dtype, empty }: CsvOptions): Column[] {
  const [dtypes, empties] = [byPosition(dtype, table.header), byPosition(empty, table.header)];
  const columns = positions.map((position): Column => {
    const given = isPlainObject(dtype) ? dtypes.get(position) : dtype;
    const type = asDType(given ?? findDType(table.data, position));
    const suits = !isPlainObject(empty) && (typeof empty === 'string') === (type === 'string');
    return { position, dtype: type, empty: suits ? empty : empties.get(position) };
  });
  // Checked before allocating, since one long row would otherwise multiply by all the short ones.
  for (const row of table.data) checkLength(row, columns);
  return columns;
}

const readString = (row: Row, { position, empty = '' }: Column): string =>
  row.cells[position] || String(empty);

export function readArray(
  data: Row[],
  columns: Column[],
  dtype: DType,
  shape: Shape,
  decimal: DecimalMark,
): NDArray {
  if (dtype === 'string') {
    const strings = data.flatMap((row) => columns.map((column) => readString(row, column)));
    return new NDArray(dtype, shape, strings);
  }
  const elements = new (arrayTypeOf(dtype))(data.length * columns.length);
  let next = 0;
  for (const row of data) {
    for (const column of columns) elements[next++] = readNumber(row, column, decimal, data[0]);
  }
  const array = new NDArray(dtype, shape, elements);
  return isHalf(dtype) ? toArray(snapshot(array)) : array;
}
