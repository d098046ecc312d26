// What Python's operators and subscripts do, each in one call from Python.
import { isInteger } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { areCompatible } from '../base/shape.js';
import * as tf from '../index.js';
import { isSymbolic } from '../keras/engine/keras-tensor.js';
import { Sparse } from '../ops/composite/sparse-tensor.js';
import { context } from '../runtime/context.js';
import type { Variable } from '../runtime/variable.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { withTemporaries } from '../tensor/ownership.js';
import { labelled } from '../tensor/keywords.js';

type Binary = (x: TensorLike, y: TensorLike, name?: string) => unknown;

const onSymbolic = (name: string, ...operands: unknown[]): unknown => {
  const run = Reflect.get(tf.keras.ops, name) as ((...operands: unknown[]) => unknown) | undefined;
  if (run) return run(...operands);
  throw new InvalidArgumentError(`a KerasTensor has no operator for ${name}`, { reason: 'wrong-type' });
};

/** A sparse tensor times or over a dense one, which broadcasts to it. */
function onSparse(run: Binary, x: Sparse, y: TensorLike): Sparse {
  return withTemporaries(() => {
    const dense = tf.convertToTensor(y, x.dtype);
    const others = dense.ndim === 0 ? dense : tf.gatherNd(tf.broadcastTo(dense, x.denseShape), x.indices);
    return x.withValues(run(x.values, others) as Tensor);
  });
}

/** `kerasName` is its function in `keras.ops`, and `node` what a graph calls its result, if not as the op. */
function binary(run: Binary, kerasName: string, node?: string) {
  return labelled((x: TensorLike, y: TensorLike): unknown => {
    if (isSymbolic(x) || isSymbolic(y)) return onSymbolic(kerasName, x, y);
    if (x instanceof Sparse) return onSparse(run, x, y);
    try {
      return node && context.graph ? run(x, y, node) : run(x, y);
    } catch (error) {
      // An operator converts its operands before any op runs.
      if (error instanceof InvalidArgumentError && error.reason === 'fraction')
        error.pythonClass = 'TypeError';
      throw error;
    }
  }, `${kerasName}(x, y)`);
}

const unary = (run: (x: TensorLike) => unknown, kerasName: string) =>
  labelled((x: TensorLike) => (isSymbolic(x) ? onSymbolic(kerasName, x) : run(x)), `${kerasName}(x)`);

const holdsIntegers = (x: unknown): boolean => x instanceof Operand && isInteger(x.dtype);

const bitsOrTruths =
  (bitwise: Binary, logical: Binary): Binary =>
  (x, y, name) =>
    (holdsIntegers(x) || holdsIntegers(y) ? bitwise : logical)(x, y, name);

/** Shapes that do not broadcast are unequal, where `tf.equal` refuses them. */
const comparing =
  (run: Binary, whenIncompatible: boolean): Binary =>
  (x, y) => {
    try {
      return run(x, y);
    } catch (error) {
      const [a, b] = [x, y].map((operand) =>
        tf.convertToTensor(operand).shape?.map((size) => (size === 1 ? null : size)),
      );
      const rank = Math.min(a?.length ?? 0, b?.length ?? 0);
      if (!rank || areCompatible(a?.slice(-rank) ?? null, b?.slice(-rank) ?? null)) throw error;
      return tf.constant(whenIncompatible);
    }
  };

export const operators = {
  add: binary(tf.add, 'add', 'add'),
  sub: binary(tf.subtract, 'subtract', 'sub'),
  mul: binary(tf.multiply, 'multiply', 'mul'),
  truediv: binary(tf.truediv, 'divide', 'truediv'),
  floordiv: binary(tf.math.floordiv, 'floorDivide', 'floordiv'),
  mod: binary(tf.math.floormod, 'mod', 'mod'),
  pow: binary(tf.pow, 'power', 'pow'),
  matmul: binary((x, y, name) => tf.matmul(x, y, { name }), 'matmul', 'matmul'),
  and: binary(bitsOrTruths(tf.bitwise.bitwiseAnd, tf.logicalAnd), 'logicalAnd', 'and'),
  or: binary(bitsOrTruths(tf.bitwise.bitwiseOr, tf.logicalOr), 'logicalOr', 'or'),
  xor: binary(bitsOrTruths(tf.bitwise.bitwiseXor, tf.math.logicalXor), 'logicalXor', 'xor'),
  lt: binary(tf.less, 'less'),
  le: binary(tf.lessEqual, 'lessEqual'),
  gt: binary(tf.greater, 'greater'),
  ge: binary(tf.greaterEqual, 'greaterEqual'),
  eq: binary(comparing(tf.equal, false), 'equal'),
  ne: binary(comparing(tf.notEqual, true), 'notEqual'),
  neg: unary(tf.negative, 'negative'),
  abs: unary(tf.abs, 'abs'),
  invert: unary((x) => (holdsIntegers(x) ? tf.bitwise.invert(x) : tf.logicalNot(x)), 'logicalNot'),

  /** `variable[...].assign(value)`. `select` takes the same subscripts of another tensor. */
  assignSlice(variable: Variable, select: (whole: Tensor) => Tensor, value: TensorLike): unknown {
    const shape = tf.shape(variable);
    const chosen = select(tf.reshape(tf.range(tf.size(variable)), shape));
    const updates = tf.broadcastTo(tf.convertToTensor(value, variable.dtype), tf.shape(chosen));
    const flat = tf.tensorScatterNdUpdate(variable.flatten(), chosen.reshape([-1, 1]), updates.flatten());
    return variable.assign(flat.reshape(shape));
  },
};
