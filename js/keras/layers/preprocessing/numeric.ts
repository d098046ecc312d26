// Layers that bring numbers to a range that suits training.
import { describe } from '../../../base/describe.js';
import { InvalidArgumentError } from '../../../base/errors.js';
import { areCompatible, elementCount, type Shape } from '../../../base/shape.js';
import { broadcastTo } from '../../../ops/array/repeat.js';
import { expandDims, reshape } from '../../../ops/array/shape.js';
import { maximum } from '../../../ops/elementwise/arithmetic.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { sqrt, square } from '../../../ops/elementwise/unary.js';
import { moments } from '../../../ops/normalization.js';
import { convert } from '../../../runtime/convert.js';
import { keywordMethods } from '../../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../../tensor/operand.js';
import { withTemporaries } from '../../../tensor/ownership.js';
import { prefixErrors } from '../../../base/blame.js';
import { argumentsOf, withParameters, type Config } from '../../base/configurable.js';
import { flag, nullable, parameter, refuseArgument, REQUIRED, transient } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { deserializeValue } from '../../base/serialization.js';
import { epsilon } from '../../base/settings.js';
import { upTo } from '../../base/sizes.js';
import { forEachElement, isArray, isDataset } from '../../engine/adapt-data.js';
import { isLiteral } from '../../engine/call-arguments.js';
import { InputSpec } from '../../engine/input-spec.js';
import { tupleText, type LayerShape } from '../../engine/keras-tensor.js';
import { Layer, WeightlessLayer } from '../../engine/layer.js';
import type { Weight } from '../../engine/weight.js';
import { knownSize } from '../kernel-parameters.js';
import { AXES, axesOf, type Axes } from '../normalization/scaling.js';

type Numbers = number | Numbers[];

/** A number or an array of any kind, which is kept as plain numbers. */
const numbers = <Name extends string>(name: Name, fallback: number | typeof REQUIRED = REQUIRED) =>
  parameter(name, fallback, (given: TensorLike) =>
    withTemporaries(() => {
      const value = deserializeValue(given);
      if (typeof value === 'number') return value;
      if (!isArray(value)) refuseArgument(name, 'a number or an array of numbers', given);
      return asFloat64(value).numpy().tolist<Numbers>();
    }),
  );

const asFloat64 = (value: TensorLike): Tensor => castTo(convert(value, { hint: 'float64' }), 'float64');

class RescalingLayer extends withParameters(WeightlessLayer, [numbers('scale'), numbers('offset', 0)]) {
  override call(inputs: Tensor): Tensor {
    return castTo(inputs, this.computeDtype).mul(this.scale).add(this.offset);
  }
}
/**
 * `inputs * scale + offset`, as floats.
 * @example
 * tf.keras.layers.Rescaling(1 / 255)([[0, 51, 255]]); // [[0, 0.2, 1]]
 */
export const Rescaling = publish('Rescaling', RescalingLayer);

interface Statistics {
  count: number;
  mean: Tensor;
  variance: Tensor;
}

/** Those of two sets of samples, taken as one. */
function merged(a: Statistics, b: Statistics): Statistics {
  const count = a.count + b.count;
  const mean = a.mean.add(b.mean.sub(a.mean).mul(b.count / count));
  const share = (part: Statistics): Tensor =>
    part.variance.add(square(part.mean.sub(mean))).mul(part.count / count);
  return { count, mean, variance: share(a).add(share(b)) };
}

/** A dataset's vectors are single samples. */
function featuresOf(element: unknown, isOfDataset: boolean): Tensor {
  const features: unknown = Array.isArray(element) && !isLiteral(element) ? element[0] : element;
  if (!isArray(features))
    refuseArgument('each batch', 'an array or a tensor, or a list that starts with one', element);
  const batch = asFloat64(features);
  return isOfDataset && batch.ndim === 1 ? expandDims(batch, 0) : batch;
}

class NormalizationLayer extends withParameters(Layer, [
  parameter('axis', -1, (given: Axes | null) => [AXES.read(given ?? [])].flat()),
  transient(nullable(numbers('mean'))),
  transient(nullable(numbers('variance'))),
  flag('invert', false),
]) {
  declare adaptMean?: Weight;
  declare adaptVariance?: Weight;
  /** Keras saves it, and never changes it. */
  declare count?: Weight;
  override supportsMasking = true;
  readonly #stated = argumentsOf(this) as Record<'mean' | 'variance', Numbers | null>;
  #keptAxes: number[] = [];
  /** The input's shape, with 1 for the axes that statistics are taken over. */
  #broadcastShape: number[] = [];

  constructor(...args: unknown[]) {
    super(...(args as []));
    if ((this.#stated.mean === null) !== (this.#stated.variance === null))
      throw new InvalidArgumentError(`${this.name}: give both mean and variance, or neither`);
  }

  /** What it subtracts, or null until it is built. */
  get mean(): Tensor | null {
    return this.built ? this.#statistic(this.adaptMean ?? this.#stated.mean) : null;
  }

  /** The square of what it divides by, or null until it is built. */
  get variance(): Tensor | null {
    return this.built ? this.#statistic(this.adaptVariance ?? this.#stated.variance) : null;
  }

  override build(inputShape: LayerShape): void {
    const kept = (this.#keptAxes = axesOf(inputShape, this.axis));
    const shape = kept.map((axis) => knownSize(inputShape, axis));
    this.#broadcastShape = inputShape.map((_, axis) => shape[kept.indexOf(axis)] ?? 1);
    this.inputSpec = InputSpec({
      axes: Object.fromEntries(
        kept.map((axis, i) => [axis - inputShape.length, shape[i] === 1 ? null : shape[i]]),
      ),
    });
    if (this.#stated.mean !== null) return;
    this.adaptMean = this.addWeight(shape, { name: 'mean', initializer: 'zeros', trainable: false });
    this.adaptVariance = this.addWeight(shape, { name: 'variance', initializer: 'ones', trainable: false });
    this.count = this.addWeight([], { name: 'count', dtype: 'int64', trainable: false });
  }

  /** Learns the mean and the variance from an array, a tensor, a dataset or any iterable of batches. */
  adapt(data: TensorLike | Iterable<unknown>): void {
    prefixErrors(this.name, () => {
      if (this.#stated.mean !== null)
        throw new InvalidArgumentError(
          'it was given its mean and variance, so it cannot adapt. Leave them out',
        );
      withTemporaries(() => {
        const { mean, variance } = this.#statisticsOf(data);
        this.adaptMean?.assign(castTo(mean, this.dtype));
        this.adaptVariance?.assign(castTo(variance, this.dtype));
      });
    });
  }

  override call(inputs: Tensor): Tensor {
    const [x, mean] = [castTo(inputs, this.computeDtype), this.mean as Tensor];
    const deviation = maximum(sqrt(this.variance as Tensor), epsilon());
    return this.invert ? x.mul(deviation).add(mean) : x.sub(mean).div(deviation);
  }

  override getConfig(): Config {
    return { ...super.getConfig(), mean: this.#stated.mean, variance: this.#stated.variance };
  }

  #statistic(values: Weight | Numbers | null): Tensor {
    const shape = this.#broadcastShape;
    const kept = this.#keptAxes.map((axis) => shape[axis] as number);
    return withTemporaries(() =>
      reshape(broadcastTo(convert(values as TensorLike, { hint: this.dtype }), kept), shape),
    );
  }

  #statisticsOf(data: unknown): Statistics {
    let total = undefined as Statistics | undefined;
    forEachElement(data, (element) => {
      const before = total;
      total = withTemporaries(() => this.#including(featuresOf(element, isDataset(data)), before));
      if (total !== before) for (const stale of [before?.mean, before?.variance]) stale?.dispose();
    });
    if (total) return total;
    throw new InvalidArgumentError(`adapt needs at least one sample, but ${describe(data)} has none`);
  }

  #including(batch: Tensor, before: Statistics | undefined): Statistics | undefined {
    const shape = batch.shape as Shape;
    if (!this.built) this.build(shape);
    const kept = axesOf(shape, this.axis);
    const sizes = kept.map((axis) => shape[axis] as number);
    if (!areCompatible(sizes, this.adaptMean?.shape ?? null))
      throw new InvalidArgumentError(
        `it keeps statistics of shape ${tupleText(this.adaptMean?.shape ?? null)}, but data of shape ${tupleText(shape)} has ${tupleText(sizes)} along axis ${describe(this.axis)}`,
      );
    if (!elementCount(shape)) return before;
    const [mean, variance] = moments(
      batch,
      Int32Array.from(upTo(shape.length).filter((axis) => !kept.includes(axis))),
    );
    const own = { count: elementCount(shape), mean, variance };
    return before ? merged(before, own) : own;
  }
}
keywordMethods(NormalizationLayer, 'adapt(data)');

/**
 * Gives each feature along `axis` a mean of 0 and a variance of 1, from statistics that you state or that `adapt`
 * learns. With an `axis` of null, all elements share them.
 * @example
 * const normalize = tf.keras.layers.Normalization();
 * normalize.adapt([[1, 10], [3, 30]]);
 * normalize([[2, 40]]); // [[0, 2]]
 */
export const Normalization = publish('Normalization', NormalizationLayer);
export type Normalization = NormalizationLayer;
