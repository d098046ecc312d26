// What a caller can say about a table, checked.
import { describe } from '../../base/describe.js';
import { isPlainObject } from '../../base/nest.js';
import type { DType } from '../../base/dtypes.js';
import type { EmptyValue } from './csv-cells.js';
import { positionOf } from './csv-header.js';
import type { DecimalMark } from './csv-numbers.js';
import type { Row } from './csv-rows.js';
import { refuse } from './refuse.js';

/** One value for all columns, or values by the columns' names. */
export type ByColumn<T> = T | Readonly<Record<string, T>>;

export interface CsvOptions {
  dtype: ByColumn<DType> | undefined;
  columns: readonly (string | number)[] | undefined;
  skipRows: number | undefined;
  skipFooter: number | undefined;
  delimiter: string | undefined;
  decimal: DecimalMark | undefined;
  empty: ByColumn<EmptyValue> | undefined;
  header: boolean | undefined;
}

export function checkOptions(options: CsvOptions): void {
  const {
    columns,
    skipRows = 0,
    skipFooter = 0,
    delimiter = ',',
    decimal = '.',
    empty = 0,
    header = true,
  } = options;
  if (columns !== undefined && !Array.isArray(columns))
    refuse(`columns is an array of names or of positions from 0, not ${describe(columns)}`);
  for (const [name, count] of Object.entries({ skipRows, skipFooter }))
    if (!Number.isInteger(count) || count < 0) refuse(`${name} is a count of lines, not ${describe(count)}`);
  if (typeof delimiter !== 'string' || !/^[^\r\n"\ufeff]$/.test(delimiter))
    refuse(`delimiter is one character, not ${describe(delimiter)}`);
  if (!['.', ','].includes(decimal)) refuse(`decimal is '.' or ',', not ${describe(decimal)}`);
  if (typeof header !== 'boolean') refuse(`header is true or false, not ${describe(header)}`);
  for (const value of isPlainObject(empty) ? Object.values(empty) : [empty]) {
    if (!['number', 'bigint', 'boolean', 'string'].includes(typeof value))
      refuse(`empty is a number or a string, or such values by column name, not ${describe(value)}`);
  }
}

/** An option's values by position, if it gives them by name. Without a header, the names are the positions. */
export function byPosition<T>(option: ByColumn<T> | undefined, header: Row | undefined): Map<number, T> {
  const entries = isPlainObject(option) ? Object.entries<T>(option as Record<string, T>) : [];
  return new Map(
    entries.map(([name, value]) => [
      positionOf(!header && /^\d+$/.test(name) ? Number(name) : name, header),
      value,
    ]),
  );
}
