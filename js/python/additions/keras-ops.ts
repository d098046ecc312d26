// More of `keras.ops`. As the library's, each also takes the symbolic tensors of a functional model.
import { isFloat, type DType } from '../../base/dtypes.js';
import { isPlainObject } from '../../base/nest.js';
import * as tf from '../../index.js';
import { floatx } from '../../keras/base/settings.js';
import { rankOf } from '../../keras/base/sizes.js';
import { operationsOf, promoted } from '../../keras/ops/operation.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { labelled } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';

const numpy = operationsOf('keras.src.ops.numpy');

const pair = (x1: TensorLike, x2: TensorLike) => promoted(convert(x1), convert(x2)) as [Tensor, Tensor];

export const cumsum = numpy('cumsum(x, axis?)', (x: TensorLike, axis?: number) =>
  tf.cumsum(axis === undefined ? tf.reshape(x, [-1]) : x, axis),
);

export const divideNoNan = numpy(
  'divideNoNan(x1, x2)',
  (x1: TensorLike, x2: TensorLike) => {
    const [a, b] = pair(x1, x2).map((x) => (isFloat(x.dtype) ? x : tf.cast(x, floatx()))) as [Tensor, Tensor];
    return tf.math.divideNoNan(a, b);
  },
  2,
);

export const dot = numpy(
  'dot(x1, x2)',
  (x1: TensorLike, x2: TensorLike) => {
    const [a, b] = pair(x1, x2);
    if (!rankOf(a) || !rankOf(b)) return a.mul(b);
    return tf.tensordot(a, b, [[rankOf(a) - 1], [Math.max(rankOf(b) - 2, 0)]]);
  },
  2,
);

export const outer = numpy(
  'outer(x1, x2)',
  (x1: TensorLike, x2: TensorLike) => {
    const [a, b] = pair(x1, x2);
    return tf.reshape(a, [-1, 1]).mul(tf.reshape(b, [1, -1]));
  },
  2,
);

/** An axis of null is not the default, which is the last one: it sorts all the elements as one row. */
function sorting(name: string, run: (x: TensorLike, axis: number) => Tensor) {
  const signature = `${name}(x, axis?)` as 'sort(x, axis?)';
  const along = numpy(signature, (x: TensorLike, axis: number = -1) => run(x, axis));
  const flat = api(signature, (x: TensorLike, _axis?: number) => run(tf.reshape(x, [-1]), 0));
  return labelled((...args: unknown[]): unknown => {
    const last = args.at(-1);
    const axis = isPlainObject(last) ? last.axis : args[1];
    return Reflect.apply(axis === null ? flat : along, null, args);
  }, signature);
}

export const sort = sorting('sort', (x, axis) => tf.sort(x, axis));

export const argsort = sorting('argsort', (x, axis) => tf.argsort(x, axis));

export const round = numpy('round(x)', (x: TensorLike) => tf.round(x));

export const size = numpy('size(x)', (x: TensorLike) => tf.size(x));

const variance = numpy(
  'var(x, axis?, keepdims?)',
  (given: TensorLike, axis?: number[], keepdims?: boolean) => {
    const x = convert(given);
    return tf.math.reduceVariance(isFloat(x.dtype) ? x : tf.cast(x, floatx()), axis, keepdims);
  },
);
export { variance as var };

export const eye = api(
  'eye(N, M?, k?, dtype?)',
  (rows: number, columns: number = rows, diagonal: number = 0, dtype: DType = floatx()) =>
    tf.cast(tf.equal(tf.expandDims(tf.range(rows).add(diagonal), 1), tf.range(columns)), dtype),
);

export const topK = api('topK(x, k, sorted?)', (x: TensorLike, k: number, _sorted?: boolean) =>
  tf.math.topK(x, k),
);
