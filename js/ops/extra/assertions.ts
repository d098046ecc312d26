// The assertions of tf.debugging. Each throws at once if it can tell, and in a graph gives the op that checks.
import { asDType, isFloat, isInteger, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { shapeText } from '../../base/shape.js';
import { api } from '../../runtime/api.js';
import { context, within } from '../../runtime/context.js';
import { convert, convertAlike, staticValue } from '../../runtime/convert.js';
import { named, op, opNode } from '../../runtime/dispatch.js';
import type { Operation } from '../../runtime/operation.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { booleanMask } from '../array/mask.js';
import { abs } from '../elementwise/unary.js';
import { group } from '../graph-control.js';
import { reduceAll } from '../reduction.js';

const SUMMARIZED = 3;

function fail(
  message: string,
  pythonClass: 'InvalidArgumentError' | 'ValueError' | 'TypeError' = 'InvalidArgumentError',
): never {
  throw new InvalidArgumentError(message, { pythonClass });
}

const prefix = (message: string | undefined): string => (message ? `${message}.  ` : '');
const nameOf = (x: Tensor): string => ('name' in x ? String(x.name) : '');
const label = (x: Tensor): string => nameOf(x) || `shape=${shapeText(x.shape)} dtype=${x.dtype}`;
const flat = (x: Tensor): Tensor => op('Reshape', [x, [-1]]);
const head = (x: Tensor, count: number): Tensor => (count < 0 ? x : x.at(`:${count}`));
const lengthOf = (x: Tensor): number => x.shape?.[0] ?? 0;

/** The text of an eager tensor's first elements, and an ellipsis if it has more. */
function firstElements(x: Tensor, count: number): string[] {
  const shown = head(flat(x), count);
  const texts = Array.from({ length: lengthOf(shown) }, (_, i) => shown.at(i).numpy().toString());
  return texts.length < lengthOf(flat(x)) ? [...texts, '...'] : texts;
}

function summary(item: TensorLike, count: number): string {
  const x = convert(item);
  return x.dtype === 'string' && !x.ndim ? x.numpy().toString() : firstElements(x, count).join(', ');
}

/**
 * Fails with `data` unless `condition` is true.
 * @example
 * tf.Assert(tf.less(1, 2), ['one is not less than two']);
 */
export const assert = api(
  'Assert(condition, data, summarize?, name?)',
  (
    condition: TensorLike,
    data: readonly TensorLike[],
    summarize: number = SUMMARIZED,
    name?: string,
  ): Operation | null => {
    if (context.graph) return opNode('Assert', [condition, data], { summarize }, name);
    if (convert(condition, { dtype: 'bool' }).numpy().item()) return null;
    const given = condition instanceof Operand ? condition.toString() : 'False';
    return fail(
      `Expected '${given}' to be true. Summarized data: ${data.map((item) => summary(item, summarize)).join('\n')}`,
    );
  },
);

function comparisonFailure(symbol: string, x: Tensor, y: Tensor, holds: Tensor, count: number): string {
  const lines = [`Condition x ${symbol} y did not hold.`];
  const text = (tensor: Tensor): string => head(tensor, count).numpy().toString();
  if (count && x.ndim && shapeText(x.shape) === shapeText(y.shape)) {
    const differs = op('LogicalNot', [holds]);
    const positions = head(op('Where', [differs]), count);
    lines.push(`Indices of first ${lengthOf(positions)} different values:`, text(positions));
    lines.push('Corresponding x values:', text(booleanMask(x, differs)));
    lines.push('Corresponding y values:', text(booleanMask(y, differs)));
  }
  for (const [name, tensor] of count ? Object.entries({ x, y }) : []) {
    const shown = head(flat(tensor), count);
    lines.push(`First ${lengthOf(shown)} elements of ${name}:`, text(shown));
  }
  return lines.join('\n');
}

function compare(
  type: string,
  symbol: string,
  a: TensorLike,
  b: TensorLike,
  message: string | undefined,
  summarize = SUMMARIZED,
  name?: string,
): Operation | null {
  return named(name, `assert${type.replace(/[A-Z]/g, '_$&').toLowerCase()}`, () => {
    const [x, y] = convertAlike([a, b], ['x', 'y']) as [Tensor, Tensor];
    const holds = op(type, [x, y]);
    if (context.graph) {
      const data = [
        `Condition x ${symbol} y did not hold element-wise:`,
        `x (${label(x)}) = `,
        x,
        `y (${label(y)}) = `,
        y,
      ];
      return assert(reduceAll(holds), message ? [message, ...data] : data, summarize);
    }
    if (reduceAll(holds).numpy().item()) return null;
    return fail((message ? `${message}\n` : '') + comparisonFailure(symbol, x, y, holds, summarize));
  });
}

const comparison = (type: string, symbol: string) =>
  api(
    `assert${type}(x, y, message?, summarize?, name?)`,
    (x: TensorLike, y: TensorLike, message?: string, summarize?: number, name?: string) =>
      compare(type, symbol, x, y, message, summarize, name),
  );

const sign = (word: string, type: string, symbol: string) =>
  api(
    `assert${word}(x, message?, summarize?, name?)`,
    (given: TensorLike, message?: string, summarize: number = SUMMARIZED, name?: string) => {
      const x = convert(given);
      const holds = reduceAll(op(type, [x, 0]));
      const lines = [
        prefix(message),
        `Condition x ${symbol} 0 did not hold element-wise:`,
        `x (${label(x)}) = `,
      ];
      if (context.graph) return assert(holds, [...lines, x], summarize, name);
      if (holds.numpy().item()) return null;
      return fail([...lines, `['${firstElements(x, summarize).join("', '")}']`].join('\n'));
    },
  );

/**
 * Fails unless `x == y` in every element.
 * @example
 * tf.debugging.assertEqual([2, 2], 2);
 */
export const assertEqual = comparison('Equal', '==');

/**
 * Fails unless `x < y` in every element.
 * @example
 * tf.debugging.assertLess([1, 2], 3);
 */
export const assertLess = comparison('Less', '<');

/**
 * Fails unless `x <= y` in every element.
 * @example
 * tf.debugging.assertLessEqual([1, 2], 2);
 */
export const assertLessEqual = comparison('LessEqual', '<=');

/**
 * Fails unless `x > y` in every element.
 * @example
 * tf.debugging.assertGreater([1, 2], 0);
 */
export const assertGreater = comparison('Greater', '>');

/**
 * Fails unless `x >= y` in every element.
 * @example
 * tf.debugging.assertGreaterEqual([1, 2], 1);
 */
export const assertGreaterEqual = comparison('GreaterEqual', '>=');

/**
 * Fails unless `x > 0` in every element.
 * @example
 * tf.debugging.assertPositive([1, 2]);
 */
export const assertPositive = sign('Positive', 'Greater', '>');

/**
 * Fails unless `x < 0` in every element.
 * @example
 * tf.debugging.assertNegative([-1, -2]);
 */
export const assertNegative = sign('Negative', 'Less', '<');

/**
 * Fails unless `x >= 0` in every element.
 * @example
 * tf.debugging.assertNonNegative([0, 1]);
 */
export const assertNonNegative = sign('NonNegative', 'GreaterEqual', '>=');

/**
 * Fails unless `x <= 0` in every element.
 * @example
 * tf.debugging.assertNonPositive([0, -1]);
 */
export const assertNonPositive = sign('NonPositive', 'LessEqual', '<=');

/**
 * Fails unless `x != y` in every element.
 * @example
 * tf.debugging.assertNoneEqual([1, 2], 0);
 */
export const assertNoneEqual = api(
  'assertNoneEqual(x, y, summarize?, message?, name?)',
  (x: TensorLike, y: TensorLike, summarize?: number, message?: string, name?: string) =>
    compare('NotEqual', '!=', x, y, message, summarize, name),
);

const FRACTION_BITS: Partial<Record<DType, number>> = { float16: 10, bfloat16: 7, float64: 52 };

/**
 * Fails unless `|x - y| < atol + rtol * |y|` in every element. Both default to ten times the dtype's epsilon.
 * @example
 * tf.debugging.assertNear(tf.sqrt(2), 1.414, { atol: 0.001 });
 */
export const assertNear = api(
  'assertNear(x, y, rtol?, atol?, message?, summarize?, name?)',
  (
    a: TensorLike,
    b: TensorLike,
    rtol?: TensorLike,
    atol?: TensorLike,
    message?: string,
    summarize?: number,
    name?: string,
  ) => {
    const [x, y] = convertAlike([a, b], ['x', 'y'], 'float32') as [Tensor, Tensor];
    const distance = abs(x.sub(y));
    const { dtype } = distance;
    const tolerance = (given?: TensorLike): Tensor =>
      convert(given ?? 10 * 2 ** -(FRACTION_BITS[dtype] ?? 23), { dtype });
    const [relative, absolute] = [tolerance(rtol), tolerance(atol)];
    const holds = reduceAll(op('Less', [distance, absolute.add(relative.mul(abs(y)))]));
    const complaint = `x and y not equal to tolerance rtol = ${relative.toString()}, atol = ${absolute.toString()}`;
    return assert(
      holds,
      [prefix(message), complaint, `x (${label(x)}) = `, x, `y (${label(y)}) = `, y],
      summarize,
      name,
    );
  },
);

function checkRank(
  given: TensorLike,
  wanted: string,
  test: (rank: TensorLike) => Tensor,
  message?: string,
  name?: string,
): Operation | null {
  const x = convert(given);
  const complaint = `${prefix(message)}Tensor ${nameOf(x)} must have rank ${wanted}.`;
  const { ndim } = x;
  if (ndim === null)
    return assert(test(op('Rank', [x])), [complaint, 'Received shape: ', op('Shape', [x])], SUMMARIZED, name);
  if (!within(null, () => test(ndim).numpy().item()))
    fail(`${complaint}  Received rank ${ndim}, shape ${shapeText(x.shape)}`, 'ValueError');
  return context.graph && opNode('NoOp', [], undefined, name);
}

const rankAssertion = (word: string, type: string, wording: string) =>
  api(
    `assert${word}(x, rank, message?, name?)`,
    (x: TensorLike, given: TensorLike, message?: string, name?: string) => {
      const rank = Number(
        (staticValue(given) ?? fail(`assert${word}: the rank must be a constant`, 'ValueError')).item(),
      );
      return checkRank(x, wording + String(rank), (actual) => op(type, [actual, rank]), message, name);
    },
  );

/**
 * Fails unless `x` has this number of axes.
 * @example
 * tf.debugging.assertRank(tf.eye(2), 2);
 */
export const assertRank = rankAssertion('Rank', 'Equal', '');

/**
 * Fails unless `x` has this number of axes, or more.
 * @example
 * tf.debugging.assertRankAtLeast(tf.eye(2), 1);
 */
export const assertRankAtLeast = rankAssertion('RankAtLeast', 'GreaterEqual', 'at least ');

/**
 * Fails unless the number of axes of `x` is one of `ranks`.
 * @example
 * tf.debugging.assertRankIn(tf.eye(2), [2, 3]);
 */
export const assertRankIn = api(
  'assertRankIn(x, ranks, message?, name?)',
  (x: TensorLike, ranks: readonly number[], message?: string, name?: string) =>
    checkRank(
      x,
      `in ${shapeText(ranks)}`,
      (actual) => op('Any', [op('Equal', [actual, ranks]), 0]),
      message,
      name,
    ),
);

/**
 * Fails if the tensor is known to have an axis.
 * @example
 * tf.debugging.assertScalar(tf.constant(1));
 */
export const assertScalar = api(
  'assertScalar(tensor, message?, name?)',
  (x: TensorLike, message?: string, _name?: string) => {
    const { shape } = convert(x);
    if (shape?.length)
      fail(`${prefix(message)}Expected scalar shape, saw shape: ${shapeText(shape)}.`, 'ValueError');
  },
);

/**
 * Fails unless the tensor has this dtype.
 * @example
 * tf.debugging.assertType(tf.ones([2]), tf.float32);
 */
export const assertType = api(
  'assertType(tensor, tfType, message?, name?)',
  (x: TensorLike, wanted: DType, message?: string, _name?: string) => {
    const { dtype } = convert(x);
    if (dtype !== asDType(wanted))
      fail(`${prefix(message)}tensor must be of type tf.${wanted}; got tf.${dtype}`, 'TypeError');
  },
);

/**
 * Fails unless `x` has an integer dtype.
 * @example
 * tf.debugging.assertInteger(tf.range(3));
 */
export const assertInteger = api(
  'assertInteger(x, message?, name?)',
  (x: TensorLike, message?: string, _name?: string) => {
    const { dtype } = convert(x);
    if (!isInteger(dtype))
      fail(
        `${prefix(message)}Expected "x" to be integer type.  Found: tensor of dtype <dtype: '${dtype}'>`,
        'TypeError',
      );
  },
);

/**
 * The float dtype that all the tensors have. It fails if there is none.
 * @example
 * tf.debugging.assertSameFloatDtype([tf.ones([2]), tf.zeros([3])]);
 */
export const assertSameFloatDtype = api(
  'assertSameFloatDtype(tensors?, dtype?)',
  (tensors: readonly (Operand | null)[] = [], given?: DType): DType => {
    const dtype = given ?? tensors.find(Boolean)?.dtype ?? 'float32';
    const other = tensors.find((x) => x && x.dtype !== dtype);
    if (other)
      fail(
        `${other.toString()}, type=<dtype: '${other.dtype}'>, must be of the same type (<dtype: '${dtype}'>).`,
        'ValueError',
      );
    return isFloat(dtype)
      ? dtype
      : fail(`Expected floating point type, got <dtype: '${dtype}'>.`, 'ValueError');
  },
);

/**
 * The tensor itself. It fails with `message` if an element is NaN or infinite.
 * @example
 * tf.debugging.checkNumerics(tf.sqrt([4, 9]), 'roots');
 */
export const checkNumerics = api('checkNumerics(tensor, message, name?)', checkedNumerics);

/**
 * The same as `checkNumerics`.
 * @example
 * tf.debugging.assertAllFinite(tf.sqrt([4, 9]), 'roots');
 */
export const assertAllFinite = api('assertAllFinite(x, message, name?)', checkedNumerics);

function checkedNumerics(given: TensorLike, message: string, name?: string): Tensor {
  const x = convert(given, { hint: 'float32' });
  const has = (type: string): unknown =>
    op('Any', [flat(op(type, [x])), 0])
      .numpy()
      .item();
  const found = context.graph ? [] : [...(has('IsInf') ? ['Inf'] : []), ...(has('IsNan') ? ['NaN'] : [])];
  if (found.length) fail(`${message} : Tensor had ${found.join(' and ')} values`);
  return op('CheckNumerics', [x], { message }, name);
}

/** A size, a name for one, null or '.' for any, or first of all '...' for any number of axes. */
type SizePattern = number | string | null;

/**
 * Fails unless each tensor has its shape, in which a name stands for the same size wherever it occurs.
 * @example
 * tf.debugging.assertShapes([[tf.ones([5, 3]), ['N', 3]], [tf.ones([5]), ['N']]]);
 */
export const assertShapes = api(
  'assertShapes(shapes, data?, summarize?, message?, name?)',
  (
    shapes: Iterable<readonly [TensorLike, Iterable<SizePattern> | null]>,
    data?: readonly TensorLike[],
    summarize?: number,
    message?: string,
    name?: string,
  ) => {
    const known = new Map<SizePattern, { size: number | Tensor; origin: string }>();
    const checks: (Operation | null)[] = [];
    for (const [given, sizes] of shapes) {
      if (sizes === null) continue;
      const x = convert(given);
      const pattern = [...sizes];
      const isOpen = pattern[0] === '...' || pattern[0] === '*';
      if (isOpen) pattern.shift();
      // A scalar counts as a vector of one.
      const shape = x.ndim === 0 && pattern.length === 1 ? [1] : x.shape;
      if (shape === x.shape)
        checks.push((isOpen ? assertRankAtLeast : assertRank)(x, pattern.length, message));
      pattern.forEach((wanted, i) => {
        if (wanted === null || wanted === '.') return;
        const axis = i - pattern.length;
        const size = shape?.at(axis) ?? op('Shape', [x]).at(axis);
        const place = `${label(x)} dimension ${isOpen ? axis : i}`;
        const rule = Number.isInteger(Number(wanted))
          ? { size: Number(wanted), origin: 'explicitly' }
          : known.get(wanted);
        if (!rule) return void known.set(wanted, { size, origin: `by tensor ${place}` });
        const complaint = `${prefix(message)}Specified ${rule.origin}.  Tensor ${place} must have size`;
        if (typeof size !== 'number' || typeof rule.size !== 'number')
          checks.push(
            assert(
              op('Equal', [size, rule.size]),
              data ?? [complaint, rule.size, 'Received size', size],
              summarize,
            ),
          );
        else if (size !== rule.size)
          fail(
            `${complaint} ${rule.size}.  Received size ${size}, shape ${shapeText(x.shape)}`,
            'ValueError',
          );
      });
    }
    return group(checks, { name: name ?? 'assert_shapes' });
  },
);
