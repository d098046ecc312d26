// What gives a weight its first value.
import { asDType, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { asShape, elementCount, shapeText, type Shape } from '../../base/shape.js';
import { isInitializerFactory } from '../../initializers/initializer.js';
import { eye, ones, zeros } from '../../ops/array/creation.js';
import { broadcastTo } from '../../ops/array/repeat.js';
import { reshape } from '../../ops/array/shape.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { cholesky, triangularSolve } from '../../ops/linalg.js';
import { matmul } from '../../ops/matmul.js';
import { transpose } from '../../ops/transpose.js';
import { convert } from '../../runtime/convert.js';
import { CallSignature } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { callMethod, Configurable, INVOKE, refuseAbstract, withParameters } from '../base/configurable.js';
import { choice, integers, nullable, parameter, real, savedIfSet, seed } from '../base/parameters.js';
import { defaultSeed, draw, type Distribution } from '../base/random.js';
import { type Published, publish } from '../base/registry.js';
import { deserializeValue, family, serializeValue, type Serialized } from '../base/serialization.js';
import { floatx } from '../base/settings.js';

export type InitializerFunction = (shape: Shape, dtype: DType) => TensorLike;
export type InitializerLike = string | Serialized | InitializerFunction | (new () => InitializerFunction);

const CALL = new CallSignature('initializer(shape, dtype?)');

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- a class cannot declare that it is callable */
export interface Initializer {
  (shape: Shape | { shape: Shape; dtype?: DType }, dtype?: DType | null | { dtype?: DType }): Tensor;
}

/** The base of initializers. A subclass has `call(shape, dtype)`. */
export class Initializer extends Configurable {
  /** @internal */
  static override kerasModule = 'keras.initializers';

  /** Makes a value of this shape. */
  call(_shape: Shape, _dtype: DType): Tensor {
    return refuseAbstract(this.className(), 'call(shape, dtype)');
  }

  /** @internal */
  override [INVOKE](args: unknown[]): unknown {
    const [shape, dtype = floatx()] = CALL.bind(args);
    return withTemporaries(() => callMethod(this, 'call', asShape(shape), asDType(dtype)));
  }
}

export const initializers = family<InitializerFunction, InitializerLike>(
  Initializer.kerasModule,
  'initializer',
  isInitializerFactory,
);

class AllZeros extends withParameters(Initializer, []) {
  override call(shape: Shape, dtype: DType): Tensor {
    return zeros(shape, dtype);
  }
}
/** All zeros. */
export const Zeros = publish('Zeros', AllZeros, 'zero');

class AllOnes extends withParameters(Initializer, []) {
  override call(shape: Shape, dtype: DType): Tensor {
    return ones(shape, dtype);
  }
}
/** All ones. */
export const Ones = publish('Ones', AllOnes, 'one');

class Given extends withParameters(Initializer, [
  parameter('value', 0, (given: TensorLike) => deserializeValue(given) as TensorLike, serializeValue),
]) {
  override call(shape: Shape, dtype: DType): Tensor {
    return broadcastTo(castTo(convert(this.value, { hint: dtype }), dtype), shape);
  }
}
/** One value everywhere, or an array that is broadcast to the shape. */
export const Constant = publish('Constant', Given);

function requireAxes(initializer: Initializer, shape: Shape, isEnough: boolean, wanted: string): void {
  if (!isEnough)
    throw new InvalidArgumentError(
      `${initializer.className()}: the shape must have ${wanted} axes, but is ${shapeText(shape)}`,
    );
}

class Eye extends withParameters(Initializer, [real('gain', 1)]) {
  override call(shape: Shape, dtype: DType): Tensor {
    requireAxes(this, shape, shape.length === 2, '2');
    return eye(shape[0] as number, { numColumns: shape[1], dtype }).mul(this.gain);
  }
}
/** The identity matrix, times `gain`. */
export const Identity = publish('Identity', Eye, 'IdentityInitializer');

/** As in Keras, an instance gives the same numbers at each call. */
class Random extends withParameters(Initializer, [seed]) {
  readonly #seed = this.seed ?? defaultSeed();

  protected draw(distribution: Distribution, shape: Shape, dtype: DType, scale: number, offset = 0): Tensor {
    return draw(distribution, shape, dtype, this.#seed).mul(scale).add(offset);
  }
}

const BELL = [real('mean', 0), real('stddev', 0.05), seed] as const;

class Normal extends withParameters(Random, BELL) {
  override call(shape: Shape, dtype: DType): Tensor {
    return this.draw('RandomStandardNormal', shape, dtype, this.stddev, this.mean);
  }
}
/**
 * Numbers from a normal distribution.
 * @example
 * tf.keras.initializers.RandomNormal({ stddev: 0.1, seed: 1 })([2, 3]);
 */
export const RandomNormal = publish('RandomNormal', Normal, 'normal');

class Truncated extends withParameters(Random, BELL) {
  override call(shape: Shape, dtype: DType): Tensor {
    return this.draw('TruncatedNormal', shape, dtype, this.stddev, this.mean);
  }
}
/** Numbers from a normal distribution, within two standard deviations of its mean. */
export const TruncatedNormal = publish('TruncatedNormal', Truncated);

class Uniform extends withParameters(Random, [real('minval', -0.05), real('maxval', 0.05), seed]) {
  override call(shape: Shape, dtype: DType): Tensor {
    return this.draw('RandomUniform', shape, dtype, this.maxval - this.minval, this.minval);
  }
}
/** Uniform numbers from `minval` up to `maxval`. */
export const RandomUniform = publish('RandomUniform', Uniform, 'uniform');

class Orthonormal extends withParameters(Random, [real('gain', 1), seed]) {
  override call(shape: Shape, dtype: DType): Tensor {
    requireAxes(this, shape, shape.length >= 2, 'at least 2');
    const [rows, columns] = [elementCount(shape.slice(0, -1)), shape.at(-1) as number];
    const tallShape = [Math.max(rows, columns), Math.min(rows, columns)];
    const tall = castTo(this.draw('RandomStandardNormal', tallShape, dtype, 1), 'float64');
    // Q of the QR decomposition whose R has a positive diagonal, transposed: that R is the Cholesky factor of AᵀA.
    const wide = triangularSolve(cholesky(matmul(tall, tall, true)), transpose(tall));
    return reshape(castTo(rows < columns ? wide : transpose(wide), dtype), shape).mul(this.gain);
  }
}
/** A random matrix whose rows or columns are orthonormal, times `gain`. */
export const Orthogonal = publish('Orthogonal', Orthonormal, 'OrthogonalInitializer');

/** The standard deviation that is left of a unit normal distribution when it is cut off at two. */
const TRUNCATED_DEVIATION = 0.8796256610342398;

const FAN_AXES = [
  savedIfSet(nullable(integers('inputAxes'))),
  savedIfSet(nullable(integers('outputAxes'))),
] as const;

function fansOf(shape: Shape, inputAxes?: number[], outputAxes?: number[]): [fanIn: number, fanOut: number] {
  const along = (axes: number[]): number => elementCount(axes.map((axis) => shape.at(axis) ?? 1));
  if (inputAxes && outputAxes) return [along(inputAxes), along(outputAxes)];
  const field = elementCount(shape.slice(0, -2));
  return [field * (shape.at(-2) ?? shape[0] ?? 1), field * (shape.at(-1) ?? 1)];
}

export class FanScaled extends withParameters(Random, [seed, ...FAN_AXES]) {
  declare scale: number;
  declare mode: 'fan_in' | 'fan_out' | 'fan_avg';
  declare distribution: 'uniform' | 'normal' | 'truncated_normal' | 'untruncated_normal';

  override call(shape: Shape, dtype: DType): Tensor {
    return this.sample(shape, dtype);
  }

  /** @internal The axes are for a kernel whose inputs and outputs are not its last two. */
  sample(shape: Shape, dtype: DType, inputAxes?: number[], outputAxes?: number[]): Tensor {
    const [fanIn, fanOut] = fansOf(shape, this.inputAxes ?? inputAxes, this.outputAxes ?? outputAxes);
    const fan = { fan_in: fanIn, fan_out: fanOut, fan_avg: (fanIn + fanOut) / 2 }[this.mode];
    const deviation = Math.sqrt(this.scale / Math.max(1, fan));
    if (this.distribution === 'untruncated_normal')
      return this.draw('RandomStandardNormal', shape, dtype, deviation);
    if (this.distribution !== 'uniform')
      return this.draw('TruncatedNormal', shape, dtype, deviation / TRUNCATED_DEVIATION);
    const limit = Math.sqrt(3) * deviation;
    return this.draw('RandomUniform', shape, dtype, 2 * limit, -limit);
  }
}

/** Random numbers whose variance is `scale` over the number of a kernel's inputs, its outputs, or their mean. */
export const VarianceScaling = publish(
  'VarianceScaling',
  withParameters(FanScaled, [
    real('scale', 1, 0),
    choice('mode', 'fan_in', ['fan_in', 'fan_out', 'fan_avg']),
    choice('distribution', 'truncated_normal', [
      'uniform',
      'normal',
      'truncated_normal',
      'untruncated_normal',
    ]),
    seed,
  ]),
);

function preset(name: string, scale: number, mode: FanScaled['mode']): Published<typeof FanScaled> {
  class Preset extends FanScaled {
    override scale = scale;
    override mode = mode;
    override distribution: FanScaled['distribution'] = name.endsWith('Uniform')
      ? 'uniform'
      : 'truncated_normal';
  }
  return publish(name, Preset);
}

/** Uniform numbers with a variance of 2 / (inputs + outputs), also called Xavier's. Most layers start with it. */
export const GlorotUniform = preset('GlorotUniform', 1, 'fan_avg');
/** Truncated normal numbers with a variance of 2 / (inputs + outputs). */
export const GlorotNormal = preset('GlorotNormal', 1, 'fan_avg');
/** Uniform numbers with a variance of 2 / inputs. */
export const HeUniform = preset('HeUniform', 2, 'fan_in');
/** Truncated normal numbers with a variance of 2 / inputs. */
export const HeNormal = preset('HeNormal', 2, 'fan_in');
/** Uniform numbers with a variance of 1 / inputs. */
export const LecunUniform = preset('LecunUniform', 1, 'fan_in');
/** Truncated normal numbers with a variance of 1 / inputs. */
export const LecunNormal = preset('LecunNormal', 1, 'fan_in');
