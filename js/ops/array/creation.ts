// Tensors made from a shape or a few numbers.
import { api } from '../../runtime/api.js';
import { context } from '../../runtime/context.js';
import { convert, convertAlike, firstOperand } from '../../runtime/convert.js';
import { describe } from '../../base/describe.js';
import { named, op } from '../../runtime/dispatch.js';
import { asDType, isInteger, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { elementCount, isFullyKnown, type Shape } from '../../base/shape.js';
import { readLiteral } from '../../tensor/values.js';
import { castTo } from '../elementwise/cast.js';
import { constant } from './source.js';
import { alongAxis, knownRank } from './shape.js';

/** TensorFlow's graphs hold these as constants, and larger ones as Fill nodes. */
const isSmallShape = (shape: unknown): shape is Shape =>
  Array.isArray(shape) &&
  shape.every((size) => Number.isInteger(size) && size >= 0) &&
  elementCount(shape) < 1000;

function filled(digit: 0 | 1, shape: TensorLike, dtype: DType, scope: string | undefined): Tensor {
  const value = asDType(dtype) === 'string' && !digit ? '' : digit;
  if (context.graph && isSmallShape(shape)) return constant(value, dtype, shape, scope);
  return op('Fill', [shape, convert(value, { dtype })], undefined, scope);
}

export function filledLike(digit: 0 | 1, input: TensorLike, dtype?: DType, name?: string): Tensor {
  return named(name, digit ? 'ones_like' : 'zeros_like', (scope) => {
    const x = convert(input, { name: 'tensor' });
    const type = dtype ?? x.dtype;
    if (type === x.dtype && !(context.graph && isFullyKnown(x.shape))) {
      return op(digit ? 'OnesLike' : 'ZerosLike', [x], undefined, scope);
    }
    return filled(digit, isFullyKnown(x.shape) ? x.shape : op('Shape', [x]), type, scope);
  });
}

/**
 * A tensor of zeros (or of false, or of empty strings).
 * @example
 * tf.zeros([2, 3], tf.int32);
 */
export const zeros = api(
  'zeros(shape, dtype?, name?)',
  (shape: TensorLike, dtype: DType = 'float32', name?: string) =>
    named(name, 'zeros', (scope) => filled(0, shape, dtype, scope)),
);

/**
 * A tensor of ones.
 * @example
 * tf.ones([2, 3]);
 */
export const ones = api(
  'ones(shape, dtype?, name?)',
  (shape: TensorLike, dtype: DType = 'float32', name?: string) =>
    named(name, 'ones', (scope) => filled(1, shape, dtype, scope)),
);

/**
 * Zeros in the shape of another tensor, and by default in its dtype.
 * @example
 * tf.zerosLike([[1, 2], [3, 4]]);
 */
export const zerosLike = api(
  'zerosLike(input, dtype?, name?)',
  (input: TensorLike, dtype?: DType, name?: string) => filledLike(0, input, dtype, name),
);

/**
 * Ones in the shape of another tensor, and by default in its dtype.
 * @example
 * tf.onesLike([1, 2, 3], tf.float32);
 */
export const onesLike = api(
  'onesLike(input, dtype?, name?)',
  (input: TensorLike, dtype?: DType, name?: string) => filledLike(1, input, dtype, name),
);

/**
 * A tensor whose elements all have one value.
 * @example
 * tf.fill([2, 3], 9);
 */
export const fill = api('fill(dims, value, name?)', (dims: TensorLike, value: TensorLike, name?: string) =>
  op('Fill', [dims, value], undefined, name),
);

const RANGE_DTYPES: readonly DType[] = ['int32', 'int64', 'float16', 'bfloat16', 'float32', 'float64'];

function widestDType(values: readonly TensorLike[]): DType {
  const dtypes = values.map((value) => firstOperand(value)?.dtype ?? readLiteral(value).dtype);
  return RANGE_DTYPES.findLast((dtype) => dtypes.includes(dtype)) ?? 'int32';
}

/**
 * The numbers from `start`, in steps of `delta`, that come before `limit`. With one argument it counts from 0.
 * @example
 * tf.range(3, 18, 3);
 */
export const range = api(
  'range(start, limit?, delta?, dtype?, name?)',
  (start: TensorLike, limit?: TensorLike, delta: TensorLike = 1, dtype?: DType, name?: string) =>
    named(name, 'range', (scope) => {
      const given = limit === undefined ? { start: 0, limit: start, delta } : { start, limit, delta };
      const type = dtype ?? widestDType(Object.values(given));
      const inputs = Object.entries(given).map(([key, value]) =>
        value instanceof Operand ? castTo(convert(value), type) : convert(value, { dtype: type, name: key }),
      );
      return op('Range', inputs, undefined, scope);
    }),
);

/**
 * `num` evenly spaced values from `start` to `stop`, both included. Whole numbers at both ends give float64.
 * @example
 * tf.linspace(0.5, 2, 4);
 */
export const linspace = api(
  'linspace(start, stop, num, name?, axis?)',
  (start: TensorLike, stop: TensorLike, num: TensorLike, name?: string, axis: number = 0) =>
    named(name, 'LinSpace', (scope) => {
      const ends = convertAlike([start, stop], ['start', 'stop']).map((end) =>
        isInteger(end.dtype) ? castTo(end, 'float64') : end,
      );
      const shape = op('Shape', [op('Sub', ends)]);
      const [first, last] = ends.map((end) => op('ExpandDims', [op('BroadcastTo', [end, shape]), axis])) as [
        Tensor,
        Tensor,
      ];
      const rank = knownRank(first, 'linspace', 'start');
      const count = convert(num, { name: 'num' });
      if (!isInteger(count.dtype) || (typeof num === 'number' && num < 0)) {
        throw new InvalidArgumentError(
          `linspace: num must be a whole number from 0 up, not ${describe(num)}`,
        );
      }
      const index = alongAxis(op('Range', [0, count, 1]), axis < 0 ? axis + rank : axis, rank);
      const steps = op('Maximum', [op('Sub', [count, 1]), 1]);
      const step = op('RealDiv', [op('Sub', [last, first]), castTo(steps, first.dtype)]);
      const between = op('AddV2', [first, op('Mul', [step, castTo(index, first.dtype)])]);
      // The two ends are exact, whatever the rounding between them.
      const rest = op('SelectV2', [op('Equal', [index, steps]), last, between]);
      return op('SelectV2', [op('Equal', [index, 0]), first, rest], undefined, scope);
    }),
);

/**
 * An identity matrix, or a batch of them.
 * @example
 * tf.eye(2, 3);
 */
export const eye = api(
  'eye(numRows, numColumns?, batchShape?, dtype?, name?)',
  (
    numRows: TensorLike,
    numColumns: TensorLike = numRows,
    batchShape: TensorLike = [],
    dtype?: DType,
    name?: string,
  ) =>
    named(name, 'eye', () => {
      const batchOf = (...sizes: TensorLike[]): TensorLike =>
        Array.isArray(batchShape)
          ? [...(batchShape as TensorLike[]), ...sizes]
          : op('ConcatV2', [[batchShape, sizes], 0]);
      if (numColumns === numRows) return op('MatrixDiag', [ones(batchOf(numRows), dtype)]);
      const blank = zeros(batchOf(numRows, numColumns), dtype);
      return op('MatrixSetDiag', [blank, ones(batchOf(op('Minimum', [numRows, numColumns])), dtype)]);
    }),
);
