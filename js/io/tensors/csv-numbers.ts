// Numbers as spreadsheets spell them, with either decimal mark and with digits in groups.
import { isFloat, isSignedInteger, type DType } from '../../base/dtypes.js';

export type DecimalMark = '.' | ',';

const PLAIN = {
  '.': /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
  ',': /^[+-]?(\d+(,\d*)?|,\d+)(e[+-]?\d+)?$/i,
};
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}([,\s'’])(?:\d{3}\1|\d{2},)*\d{3}(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}([.\s'’])(?:\d{3}\1)*\d{3}(,\d*)?$/,
};
const WORDS = new Map(
  Object.entries({
    nan: 'NaN',
    '-nan': 'NaN',
    inf: 'Infinity',
    '+inf': 'Infinity',
    '-inf': '-Infinity',
    infinity: 'Infinity',
    '+infinity': 'Infinity',
    '-infinity': '-Infinity',
    true: '1',
    false: '0',
  }),
);

/** The cell as JavaScript spells numbers, or undefined if it is no number with this decimal mark. */
export function spell(cell: string, decimal: DecimalMark): string | undefined {
  if (PLAIN[decimal].test(cell)) return decimal === '.' ? cell : cell.replace(',', '.');
  const ascii = cell
    .replace(/[\uff01-\uff5e]/g, (fullWidth) => fullWidth.normalize('NFKC'))
    .replace('−', '-');
  if (ascii !== cell) return spell(ascii, decimal);
  const separator = GROUPED[decimal].exec(cell)?.[1];
  return separator ? cell.replaceAll(separator, '').replace(',', '.') : WORDS.get(cell.toLowerCase());
}

export const isNumber = (cell: string): boolean => (spell(cell, '.') ?? spell(cell, ',')) !== undefined;

/** What R, pandas, spreadsheets and people write for no value. */
export const isMissing = (cell: string): boolean => /^(#?n\/?a|null|none|[-?])?$/i.test(cell);

/** A number, or what stands in a number's place: a slip such as 1.2.3, a price, a date, a missing value. */
export const isDatum = (cell: string): boolean =>
  isNumber(cell) ||
  (cell !== '' && isMissing(cell)) ||
  /^(?:[-+($€£ ]*\d[^a-z]*(?:[a-z][^a-z]*)?|#[a-z/0]+[!?])$/i.test(cell);

/** The element for a spelled number, or undefined if the dtype cannot hold it. */
export function elementOf(spelled: string, dtype: DType): number | bigint | undefined {
  const value = Number(spelled);
  if (isFloat(dtype)) {
    const overflow = dtype === 'float64' ? Infinity : dtype === 'float16' ? 65_520 : 3.4028235677973366e38;
    return Math.abs(value) >= overflow && !spelled.endsWith('Infinity') ? undefined : value;
  }
  const digits = /^([+-]?\d{1,40})(?:\.0*)?$/.exec(spelled)?.[1];
  if (!digits && !Number.isSafeInteger(value)) return undefined;
  const whole = BigInt(digits ?? value);
  const bits = dtype === 'bool' ? 1 : Number(dtype.replace(/\D+/, ''));
  const wrapped = isSignedInteger(dtype) ? BigInt.asIntN(bits, whole) : BigInt.asUintN(bits, whole);
  return wrapped !== whole ? undefined : bits === 64 ? whole : Number(whole);
}
