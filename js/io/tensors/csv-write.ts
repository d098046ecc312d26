// Writes a tensor as a table that a spreadsheet opens safely, and that reads back the same.
import Papa from 'papaparse';
import { isComplex, isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError, ResourceExhaustedError } from '../../base/errors.js';
import { encodeText } from '../../engine/stage.js';
import type { NDArray, Scalar } from '../../tensor/ndarray.js';
import { shortestFloat32 } from '../common/float-digits.js';

const MAX_CELLS = 2 ** 23;

/** Spreadsheets read UTF-8 only after a byte order mark. */
const BYTE_ORDER_MARK = '\ufeff';
/** A spreadsheet runs such a cell unless an apostrophe is in front. One that has it already gets another. */
const NEEDS_APOSTROPHE = /^'*([=+\-@\t\r]|sep=)/i;

/** Whether a file starts as tables of strings are written here: with the mark and a quote. */
export const hasWrittenStrings = (bytes: Uint8Array): boolean =>
  encodeText(`${BYTE_ORDER_MARK}"`).every((byte, i) => bytes[i] === byte);

export const withoutApostrophe = (cell: string): string =>
  cell.startsWith("'") && NEEDS_APOSTROPHE.test(cell) ? cell.slice(1) : cell;

function cellText(element: Scalar, dtype: DType): string {
  if (typeof element !== 'number') return String(element);
  if (dtype === 'bool') return element ? 'TRUE' : 'FALSE';
  if (!Number.isFinite(element)) return String(element).toLowerCase().replace('infinity', 'inf');
  if (Object.is(element, -0)) return '-0';
  return String(isFloat(dtype) && dtype !== 'float64' ? shortestFloat32(element) : element);
}

export function encodeCsv({ dtype, shape, data }: NDArray): Uint8Array<ArrayBuffer> {
  if (isComplex(dtype))
    throw new InvalidArgumentError(
      `CSV has no ${dtype}. Use .npy, or save tf.math.real and tf.math.imag apart`,
    );
  if (data.length > MAX_CELLS)
    throw new ResourceExhaustedError(
      `${data.length} cells are over the limit of ${MAX_CELLS} for CSV. Use .npy`,
    );
  const width = shape.length > 1 ? (shape.at(-1) ?? 1) : 1;
  const cells = Array.from<Scalar, string>(data, (element) => cellText(element, dtype));
  const rows = Array.from({ length: cells.length && cells.length / width }, (_, i) =>
    cells.slice(i * width, (i + 1) * width),
  );
  const isText = dtype === 'string';
  const table = Papa.unparse(rows, {
    newline: '\n',
    quotes: isText,
    escapeFormulae: isText && NEEDS_APOSTROPHE,
  });
  return encodeText(`${isText ? BYTE_ORDER_MARK : ''}${table}\n`) as Uint8Array<ArrayBuffer>;
}
