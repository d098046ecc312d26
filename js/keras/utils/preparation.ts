// Everyday helpers of `keras.utils`. Like Keras's, they give arrays and not tensors.
import { isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { mapNest } from '../../base/nest.js';
import { divideNoNan } from '../../ops/elementwise/arithmetic.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { norm } from '../../ops/normalization.js';
import { convert, convertFloat } from '../../runtime/convert.js';
import { setSeed } from '../../runtime/seeds.js';
import { keywords } from '../../tensor/keywords.js';
import { NDArray } from '../../tensor/ndarray.js';
import { Operand, type TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { choice, integer, refuseArgument } from '../base/parameters.js';
import { seedKeras } from '../base/random.js';

/**
 * Makes class numbers one-hot. `numClasses` defaults to the largest plus one.
 * @example
 * tf.keras.utils.toCategorical([0, 2, 1]);
 */
export const toCategorical = keywords(
  'toCategorical(x, numClasses?)',
  (x: TensorLike, numClasses?: number): NDArray => {
    const { shape: sizes, data } = withTemporaries(() => castTo(convert(x), 'int32').numpy());
    const labels = data as Int32Array;
    const width = numClasses ?? labels.reduce((most, label) => Math.max(most, label), 0) + 1;
    const stray = labels.find((label) => label >= width || label < -width);
    if (stray !== undefined)
      throw new InvalidArgumentError(
        `toCategorical: the label ${stray} is not one of ${width} classes, which start at 0`,
        { pythonClass: 'IndexError' },
      );
    const rows = new Float64Array(labels.length * width);
    labels.forEach((label, i) => (rows[i * width + ((label + width) % width)] = 1));
    return new NDArray(
      'float64',
      [...(sizes.length > 1 && sizes.at(-1) === 1 ? sizes.slice(0, -1) : sizes), width],
      rows,
    );
  },
);

type Side = 'pre' | 'post';

/**
 * Pads or cuts sequences to one length, by default that of the longest, and by default at their start.
 * @example
 * tf.keras.utils.padSequences([[1], [2, 3], [4, 5, 6]], { maxlen: 2, padding: 'post' });
 */
export const padSequences = keywords(
  'padSequences(sequences, maxlen?, dtype?, padding?, truncating?, value?)',
  (
    sequences: readonly TensorLike[] | NDArray,
    maxlen?: number,
    dtype: DType = 'int32',
    padding: Side = 'pre',
    truncating: Side = 'pre',
    value: number | string = 0,
  ): NDArray => {
    const listed = (given: unknown): unknown[] => {
      const array = given instanceof Operand ? given.numpy() : given;
      const items =
        array instanceof NDArray
          ? array.tolist()
          : ArrayBuffer.isView(array)
            ? [...(array as Int32Array)]
            : array;
      return Array.isArray(items)
        ? (items as unknown[])
        : refuseArgument('padSequences: each sequence', 'an array', given);
    };
    const [padsStart, cutsStart] = Object.entries({ padding, truncating }).map(
      ([name, side]) => choice(`padSequences: ${name}`, 'pre', ['pre', 'post']).read(side) === 'pre',
    );
    const rows = listed(sequences).map(listed);
    const length = integer('padSequences: maxlen', 0, 0).read(
      maxlen ?? rows.reduce((most, row) => Math.max(most, row.length), 0),
    );
    const filler = mapNest(rows.find((row) => row.length)?.[0], () => value);
    const padded = rows.map((row) => {
      const kept = cutsStart ? row.slice(Math.max(row.length - length, 0)) : row.slice(0, length);
      const gap = Array<unknown>(length - kept.length).fill(filler);
      return padsStart ? [...gap, ...kept] : [...kept, ...gap];
    });
    return withTemporaries(() =>
      castTo(convert(padded as TensorLike, { hint: dtype === 'string' ? dtype : 'float64' }), dtype).numpy(),
    );
  },
);

/**
 * Scales `x` so that its norm along `axis` is 1.
 * @example
 * tf.keras.utils.normalize([[3, 4]]); // [[0.6 0.8]]
 */
export const normalize = keywords(
  'normalize(x, axis?, order?)',
  (x: TensorLike, axis: number = -1, order: number = 2): NDArray =>
    withTemporaries(() => {
      const given = convertFloat(x);
      const values = isFloat(given.dtype) ? given : castTo(given, 'float64');
      return divideNoNan(values, norm(values, order, axis, true)).numpy();
    }),
);

/**
 * Makes what follows repeatable: first weights and dropout are Keras's own for this seed, and `fit` shuffles alike each time.
 * @example
 * tf.keras.utils.setRandomSeed(1);
 */
export const setRandomSeed = keywords('setRandomSeed(seed)', (seed: number): void => {
  seedKeras(integer('setRandomSeed: seed').read(seed));
  setSeed(seed);
});
