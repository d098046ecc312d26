import { api } from '../runtime/api.js';
import { convert, convertFloat } from '../runtime/convert.js';
import { named, op } from '../runtime/dispatch.js';
import { isFloat } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { GraphTensor } from '../runtime/operation.js';
import { shapeText, type PartialShape } from '../base/shape.js';
import { sizeAlong } from './array/shape.js';
import { uniform } from './random.js';
import { seedAttrs, type Seed } from '../runtime/seeds.js';

export type NoiseShape = TensorLike | NonNullable<PartialShape>;

/** A null size is the input's. */
function sizesOfNoise(x: Tensor, noiseShape: NoiseShape | undefined): TensorLike {
  if (noiseShape === undefined) return op('Shape', [x]);
  if (!Array.isArray(noiseShape) || noiseShape.length !== x.ndim) return noiseShape as TensorLike;
  return (noiseShape as (TensorLike | null)[]).map((size, axis) => size ?? sizeAlong(x, axis));
}

/** The input, scaled up so that dropout leaves its expected value unchanged. */
function scaledUp(x: Tensor, rate: TensorLike, threshold: Tensor): Tensor {
  if (typeof rate === 'number') return op('Mul', [x, 1 / (1 - rate)], undefined, 'mul');
  if (threshold.ndim)
    throw new InvalidArgumentError(
      `dropout: rate must be a scalar, but has shape ${shapeText(threshold.shape)}`,
    );
  return op('RealDiv', [x, op('Sub', [1, threshold], undefined, 'sub')], undefined, 'mul');
}

/**
 * Sets each element to zero with probability `rate`, and scales the others by `1 / (1 - rate)`. Along an axis
 * where `noiseShape` is 1, elements are kept or dropped together.
 * @example
 * tf.nn.dropout([[1, 2, 3, 4]], 0.5);
 */
export const dropout = api(
  'dropout(x, rate, noiseShape?, seed?, name?)',
  (x: TensorLike, rate: TensorLike, noiseShape?: NoiseShape, seed?: Seed, name?: string) =>
    named(name, 'dropout', (): Tensor => {
      if (typeof rate === 'number' && !(rate >= 0 && rate < 1)) {
        throw new InvalidArgumentError(
          `dropout: rate, the share to drop, is ${rate} but must be at least 0 and below 1`,
        );
      }
      const input = convertFloat(x, 'x');
      const { dtype } = input;
      if (!isFloat(dtype))
        throw new InvalidArgumentError(
          `dropout: 'x' is ${dtype} but must be a float type; convert it with tf.cast`,
        );
      if (rate === 0) {
        seedAttrs(seed); // uses up an op's seed, so that later numbers do not depend on the rate
        return input;
      }
      const threshold = convert(rate, { dtype, name: 'rate' });
      const scaled = scaledUp(input, rate, threshold);
      const keeps = op('GreaterEqual', [
        uniform(sizesOfNoise(input, noiseShape), 0, null, dtype, seed),
        threshold,
      ]);
      // TensorFlow 1.14 ends in a product of this name.
      const result = op('SelectV2', [keeps, scaled, 0], undefined, 'mul');
      if (result instanceof GraphTensor) result.setShape(input.shape);
      return result;
    }),
);
