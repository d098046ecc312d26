// What the three spellings of a message share: binary, text and JSON.
import { InvalidArgumentError } from '../../base/errors.js';
import type { Field, Int64, Message, Schema } from '../graph/graph-def.js';

/** Adds a value that was read to its field. */
export function store(message: Message, name: string, [, type, plural]: Field, value: unknown): void {
  if (plural === 'list') ((message[name] ??= []) as unknown[]).push(value);
  else if (plural === 'map') {
    const entry = value as { key?: string; value?: unknown };
    const [, valueType] = (type as Schema).value as Field;
    const empty = valueType === 'string' ? '' : {};
    if (entry.key !== '__proto__')
      ((message[name] ??= {}) as Message)[entry.key ?? ''] = entry.value ?? empty;
  } else message[name] = value;
}

/** The field that a name in either snake_case or camelCase stands for. */
export function fieldNamed(schema: Schema, spelled: string): [name: string, field: Field] | undefined {
  const name = spelled.includes('_') ? spelled.replace(/_(.)/g, (_, c: string) => c.toUpperCase()) : spelled;
  return Object.hasOwn(schema, name) ? [name, schema[name] as Field] : undefined;
}

const narrowed = (value: bigint): Int64 => (Number.isSafeInteger(Number(value)) ? Number(value) : value);

// In the order of their numbers.
const DTYPE_NAMES =
  `INVALID FLOAT DOUBLE INT32 UINT8 INT16 INT8 STRING COMPLEX64 INT64 BOOL QINT8 QUINT8 QINT32
  BFLOAT16 QINT16 QUINT16 UINT16 COMPLEX128 HALF RESOURCE VARIANT UINT32 UINT64 FLOAT8_E5M2 FLOAT8_E4M3FN
  FLOAT8_E4M3FNUZ FLOAT8_E4M3B11FNUZ FLOAT8_E5M2FNUZ INT4 UINT4`.split(/\s+/);

function parseInteger(word: string): Int64 | undefined {
  if (/^-?(0|[1-9]\d{0,14})$/.test(word)) return Number(word);
  const [, sign, digits] = /^(-?)(0x[\da-f]+|0[0-7]+|[1-9]\d+)$/i.exec(word) ?? [];
  return digits ? narrowed(BigInt(digits.replace(/^0(?=\d)/, '0o')) * (sign ? -1n : 1n)) : undefined;
}

/** As C spells them: 0x1f, or 0x1.8p3. */
function parseHexadecimalFloat(word: string): number | undefined {
  const [, sign, whole, fraction = '', exponent = '0'] =
    /^([+-]?)0x(?=\.?[\da-f])([\da-f]{0,100})(?:\.([\da-f]{0,100}))?(?:p([+-]?\d{1,4})f?)?$/i.exec(word) ??
    [];
  if (whole === undefined) return undefined;
  const digits = Number(`0x${whole}${fraction}`);
  const power = Number(exponent) - 4 * fraction.length;
  // In two steps, since the power alone may be out of range when the product is not.
  const half = Math.trunc(power / 2);
  return (sign === '-' ? -1 : 1) * (digits && digits * 2 ** half * 2 ** (power - half));
}

function parseFloating(word: string): number | undefined {
  if (/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?f?$/i.test(word)) return parseFloat(word);
  if (/^[+-]?inf(inity)?f?$/i.test(word)) return word.startsWith('-') ? -Infinity : Infinity;
  return /^-?nanf?$/i.test(word) ? NaN : parseHexadecimalFloat(word);
}

const DTYPES = new Map(DTYPE_NAMES.map((name, code) => [`DT_${name}`, code]));

function parseDType(word: string): Int64 | undefined {
  if (DTYPES.has(word)) return DTYPES.get(word);
  const [, name, isRef] = /^DT_(\w+?)(_REF)?$/.exec(word) ?? [];
  // A dtype from a later TensorFlow counts as invalid, which makes only its node unsupported.
  return name
    ? Math.max(DTYPE_NAMES.indexOf(name), 0) + (isRef ? 100 : 0)
    : /^\d{1,9}$/.test(word)
      ? Number(word)
      : undefined;
}

const parseBoolean = (word: string): boolean | undefined =>
  /^(true|t|1)$/i.test(word) || (/^(false|f|0)$/i.test(word) ? false : undefined);

const PARSERS = {
  int: parseInteger,
  bool: parseBoolean,
  dtype: parseDType,
  double: parseFloating,
  float: parseFloating,
};

/** A number, truth value or dtype as the text and JSON formats spell it. */
export function parseScalar(type: keyof typeof PARSERS, name: string, word: string): unknown {
  const value = PARSERS[type](word);
  if (value !== undefined) return type === 'float' ? Math.fround(value as number) : value;
  throw new InvalidArgumentError(`'${word.slice(0, 40)}' is not a valid ${type} for the field '${name}'`);
}
