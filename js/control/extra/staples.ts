// Small functions of the top level that belong to no family.
import type { DType } from '../../base/dtypes.js';
import { customGradient } from '../custom-gradient.js';
import { api } from '../../runtime/api.js';
import { context } from '../../runtime/context.js';
import { convert, convertAlike } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { GraphTensor } from '../../runtime/operation.js';
import { numpyFunction } from './host-functions.js';
import { Composite } from '../../tensor/composite.js';
import { keywords, labelled } from '../../tensor/keywords.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { controlDependencies } from '../../ops/graph-control.js';
import { assert } from '../../ops/extra/assertions.js';

/** In a subscript, a new axis of size 1. */
export const newaxis = null;

/**
 * Whether a value is a tensor, a variable, or a sparse or ragged tensor.
 * @example
 * tf.isTensor([1, 2]);
 */
export const isTensor = labelled(
  (x: unknown): x is Operand | Composite => x instanceof Operand || x instanceof Composite,
  'isTensor(x)',
);

/**
 * Whether a value is a tensor of a graph.
 * @example
 * tf.isSymbolicTensor(tf.constant(1));
 */
export const isSymbolicTensor = labelled(
  (tensor: unknown): tensor is GraphTensor => tensor instanceof GraphTensor,
  'isSymbolicTensor(tensor)',
);

/**
 * Whether a function is being traced.
 * @example
 * tf.insideFunction();
 */
export const insideFunction = keywords('insideFunction()', () => !!context.graph?.buildingFunction);

/**
 * The seconds since 1970, at the moment when the op runs.
 * @example
 * tf.timestamp().dtype;
 */
export const timestamp = api('timestamp(name?)', (name?: string) => {
  const seconds = (): number => (performance.timeOrigin + performance.now()) / 1000;
  return op('EnsureShape', [numpyFunction(seconds, [], 'float64')], { shape: [] }, name);
});

/**
 * The same bytes as another dtype. The last axis makes up for a difference in width.
 * @example
 * tf.bitcast(tf.constant(1, tf.float32), tf.uint8);
 */
export const bitcast = api('bitcast(input, type, name?)', (input: TensorLike, type: DType, name?: string) =>
  op('Bitcast', [input], { type }, name),
);

/**
 * The same as `stack` along the first axis.
 * @example
 * tf.parallelStack([[1, 2], [3, 4]]);
 */
export const parallelStack = api(
  'parallelStack(values, name?)',
  (values: readonly TensorLike[], name?: string) => op('Pack', [values], undefined, name),
);

/**
 * The coordinates of flat indices in a shape, with a row for each axis.
 * @example
 * tf.unravelIndex([2, 5, 7], [3, 3]);
 */
export const unravelIndex = api(
  'unravelIndex(indices, dims, name?)',
  (indices: TensorLike, dims: TensorLike, name?: string) =>
    named(name, 'UnravelIndex', (scope) => {
      const [flat, sizes] = convertAlike([indices, dims], ['indices', 'dims']) as [Tensor, Tensor];
      const fits = op('LogicalAnd', [
        op('GreaterEqual', [flat, 0]),
        op('Less', [flat, op('Prod', [sizes, 0])]),
      ]);
      const check = assert(op('All', [op('Reshape', [fits, [-1]]), 0]), [
        'unravelIndex: an index is outside the shape',
        sizes,
      ]);
      const column = flat.ndim === 0 ? sizes : op('ExpandDims', [sizes, 1]);
      const strides = op('Cumprod', [column, 0], { exclusive: true, reverse: true });
      return controlDependencies(check ? [check] : [], () =>
        op('FloorMod', [op('FloorDiv', [flat, strides]), column], undefined, scope),
      );
    }),
);

/**
 * A function like `f`, whose gradient is that of the identity.
 * @example
 * tf.gradPassThrough(tf.round)(tf.constant(1.4));
 */
export const gradPassThrough = keywords('gradPassThrough(f)', (f: (x: Tensor) => TensorLike) =>
  customGradient((x: TensorLike) => [
    convert(f(convert(x))),
    (dy: Tensor, keywords?: { variables: unknown[] }) => [dy, keywords?.variables.map(() => null) ?? []],
  ]),
);
