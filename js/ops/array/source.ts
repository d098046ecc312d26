// Where values come from, and the functions that hand them on unchanged.
import { api } from '../../runtime/api.js';
import { blamed } from '../../base/blame.js';
import { Composite } from '../../tensor/composite.js';
import { context } from '../../runtime/context.js';
import { adopt, convert, firstOperand, staticValue } from '../../runtime/convert.js';
import { op, opAll } from '../../runtime/dispatch.js';
import { asDType, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { keywords } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import type { GraphTensor } from '../../runtime/operation.js';
import { asShape, elementCount, shapeText, type PartialShape, type Shape } from '../../base/shape.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { readLiteral, uploadLiteral, type Literal } from '../../tensor/values.js';

function literalOfValue(value: TensorLike): Literal {
  if (!firstOperand(value)) return readLiteral(value);
  const known = staticValue(convert(value));
  if (known) return readLiteral(known);
  throw new InvalidArgumentError(
    'the value is a tensor of a graph, and is not known yet. Use tf.identity or tf.reshape on it',
  );
}

/** One value fills the shape. Version 1 also repeats the last of too few. */
function fitted(literal: Literal, shape: Shape, repeatsLast: boolean): Literal {
  const length = elementCount(literal.shape);
  const count = elementCount(shape);
  if (length === count) return { ...literal, shape };
  if (length !== 1 && !(repeatsLast && length && length < count)) {
    throw new InvalidArgumentError(
      `${length} values do not fill shape ${shapeText(shape)}: give ${count}, or one to repeat`,
      { pythonClass: 'TypeError' },
    );
  }
  return { ...literal, shape, repeatsLast: true };
}

function makeConstant(
  value: TensorLike,
  dtype: DType | undefined,
  shape: Shape | undefined,
  name: string | undefined,
  repeatsLast: boolean,
): Tensor {
  try {
    if (!context.graph && shape === undefined) return convert(value, { dtype });
    const literal = literalOfValue(value);
    const shaped = shape === undefined ? literal : fitted(literal, asShape(shape), repeatsLast);
    return adopt(uploadLiteral(shaped, asDType(dtype ?? literal.dtype ?? 'float32')), name, value);
  } catch (error) {
    throw blamed('constant', error);
  }
}

/**
 * An immutable tensor. Whole numbers give int32 unless `dtype` says otherwise.
 * @example
 * tf.constant([1, 2, 3, 4], { shape: [2, 2], dtype: tf.float32 });
 */
export const constant = api(
  'constant(value, dtype?, shape?, name?)',
  (value: TensorLike, dtype?: DType, shape?: Shape, name?: string) =>
    makeConstant(value, dtype, shape, name, false),
);

/** A constant in which, while a graph is built, the last of too few values is repeated to fill the shape. */
export function paddedConstant(
  value: TensorLike,
  dtype?: DType,
  shape?: Shape,
  name?: string,
  verifyShape: boolean = false,
): Tensor {
  const given = verifyShape && shape && shapeText(literalOfValue(value).shape);
  if (given && given !== shapeText(shape))
    throw new InvalidArgumentError(`constant: the value has shape ${given}, not ${shapeText(shape)}`);
  return makeConstant(value, dtype, shape, name, !!context.graph);
}

/**
 * Converts a number, string, array or variable to a tensor. A tensor is returned unchanged.
 * @example
 * tf.convertToTensor(new Float32Array([1, 2]));
 */
export const convertToTensor = keywords(
  'convertToTensor(value, dtype?, dtypeHint?, name?)',
  (value: TensorLike, dtype?: DType, dtypeHint?: DType, name?: string): Tensor =>
    withTemporaries(() => {
      try {
        return convert(value, { dtype, hint: dtypeHint && asDType(dtypeHint), name });
      } catch (error) {
        if (!dtypeHint || !(error instanceof InvalidArgumentError)) throw error;
        return convert(value, { dtype, name });
      }
    }),
);

/**
 * The same value. In a graph it gives a tensor a name; of a variable it takes a snapshot.
 * @example
 * tf.identity(tf.Variable([1, 2]));
 */
export const identity = api('identity(input, name?)', (input: TensorLike, name?: string): Tensor =>
  input instanceof Composite
    ? (input.withComponents(input.components().map((part) => op('Identity', [part]))) as never)
    : op('Identity', [input], undefined, name),
);

/**
 * The same values, from one op.
 * @example
 * tf.identityN([[1, 2], 'three']);
 */
export const identityN = api('identityN(input, name?)', (input: readonly TensorLike[], name?: string) =>
  opAll('IdentityN', [input], undefined, name),
);

/**
 * The same value, treated as a constant when gradients are computed.
 * @example
 * tf.stopGradient(tf.constant(1.5));
 */
export const stopGradient = api('stopGradient(input, name?)', (input: TensorLike, name?: string) =>
  op('StopGradient', [input], undefined, name),
);

/**
 * The value of a tensor if it is known without running a session, and otherwise null.
 * @example
 * new tf.Graph().asDefault(() => tf.getStaticValue(tf.shape(tf.zeros([2, 3]))));
 */
export const getStaticValue = keywords('getStaticValue(tensor)', staticValue);

/**
 * A tensor of a graph whose value is fed at each run. A null size matches any size, and with no shape any shape is
 * accepted.
 * @example
 * const v1 = tf.compat.v1;
 * v1.disableV2Behavior();
 * const x = v1.placeholder(tf.float32, [null]);
 * new v1.Session().run(x.mul(2), { feedDict: [[x, [1, 2, 3]]] });
 */
export const placeholder = api(
  'placeholder(dtype, shape?, name?)',
  (dtype: DType, shape?: PartialShape, name?: string) =>
    op('Placeholder', [], { dtype: asDType(dtype), shape }, name) as GraphTensor,
);

/**
 * A placeholder that has the value `input` when it is not fed.
 * @example
 * const v1 = tf.compat.v1;
 * v1.disableV2Behavior();
 * const rate = v1.placeholderWithDefault(0.5, []);
 * new v1.Session().run(rate);
 */
export const placeholderWithDefault = api(
  'placeholderWithDefault(input, shape?, name?)',
  (input: TensorLike, shape?: PartialShape, name?: string) =>
    context.graph ? op('PlaceholderWithDefault', [input], { shape: shape ?? null }, name) : convert(input),
);
