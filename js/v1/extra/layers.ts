// The layers that the full entry adds to `tf.compat.v1.layers`.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { onesInitializer, zerosInitializer } from '../../initializers/basic.js';
import { rankOf, upTo } from '../../keras/base/sizes.js';
import { alignedWith, axesOf } from '../../keras/layers/normalization/scaling.js';
import { where } from '../../ops/array/mask.js';
import { size } from '../../ops/array/shape.js';
import { maximum } from '../../ops/elementwise/arithmetic.js';
import { sizeOf } from '../../ops/extra/sizes.js';
import { convolution, convTranspose, pool } from '../../ops/extra/windows.js';
import { batchNormalization as normalize, moments } from '../../ops/normalization.js';
import { GraphKeys } from '../../ops/variables.js';
import type { Padding, PerAxis } from '../../ops/window/parameters.js';
import { api } from '../../runtime/api.js';
import { convertFloat } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Variable } from '../../runtime/variable.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { settingAs } from '../../train/slots.js';
import { addToCollection } from '../collections.js';
import { getVariable } from '../get-variable.js';
import { formatOf, paddingOf, type LayerFormat, type LayerPadding } from '../image-layers.js';
import { activate, inLayer, inputDepth, requireCount, type Activation } from '../layer.js';
import type { InitializerLike, Regularizer, Reuse } from '../variable-scope.js';

/**
 * Normalises by the batch's statistics while `training`, which may be a bool tensor, and otherwise by their moving
 * averages. Run the ops in `GraphKeys.UPDATE_OPS` with each training step to update those.
 * @example
 * const v1 = tf.compat.v1;
 * v1.disableV2Behavior();
 * v1.layers.batchNormalization(tf.ones([2, 3]), { training: true });
 * v1.getCollection(v1.GraphKeys.UPDATE_OPS).length; // 2
 */
export const batchNormalization = api(
  'batchNormalization(inputs, axis?, momentum?, epsilon?, center?, scale?, betaInitializer?, gammaInitializer?, movingMeanInitializer?, movingVarianceInitializer?, betaRegularizer?, gammaRegularizer?, training?, trainable?, name?, reuse?, fused?)',
  (
    inputs: TensorLike,
    axis: number = -1,
    momentum: TensorLike = 0.99,
    epsilon: number = 1e-3,
    center: boolean = true,
    scale: boolean = true,
    betaInitializer: InitializerLike = zerosInitializer,
    gammaInitializer: InitializerLike = onesInitializer,
    meanInitializer: InitializerLike = zerosInitializer,
    varianceInitializer: InitializerLike = onesInitializer,
    betaRegularizer?: Regularizer,
    gammaRegularizer?: Regularizer,
    training?: boolean | Operand,
    trainable?: boolean,
    name?: string,
    reuse?: Reuse,
    fused: boolean = true,
  ) =>
    inLayer('batch_normalization', name, reuse, () => {
      const x = convertFloat(inputs);
      const depth = inputDepth('batchNormalization', x, 2, axis);
      const axes = axesOf(x.shape as number[], axis);
      const weight = (label: string, first: InitializerLike, penalty?: Regularizer, isTrained = trainable) =>
        getVariable(label, [depth], x.dtype, first, penalty, isTrained);
      const gamma = scale ? weight('gamma', gammaInitializer, gammaRegularizer) : [1];
      const beta = center ? weight('beta', betaInitializer, betaRegularizer) : [0];
      const movingMean = weight('moving_mean', meanInitializer, undefined, false);
      const movingVariance = weight('moving_variance', varianceInitializer, undefined, false);
      const whileTraining = (value: Tensor, otherwise: TensorLike): Tensor =>
        training instanceof Operand ? where(training, value, otherwise) : value;
      function follow(average: Variable, latest: Tensor): void {
        const change = average.sub(latest).mul(settingAs(momentum, x.dtype).neg().add(1));
        addToCollection(
          GraphKeys.UPDATE_OPS,
          average.update('AssignSub', whileTraining(change, 0), 'AssignMovingAvg'),
        );
      }
      let [mean, variance]: [TensorLike, TensorLike] = [movingMean, movingVariance];
      if (training) {
        const [batchMean, batchVariance] = moments(
          x,
          upTo(rankOf(x)).filter((each) => each !== axes[0]),
        );
        // TensorFlow's fused kernel, which takes images, averages the variance with Bessel's correction.
        const isFused = fused && rankOf(x) === 4 && (axes[0] === 1 || axes[0] === 3);
        const count = settingAs(size(x), x.dtype).div(depth);
        follow(movingMean, batchMean);
        follow(
          movingVariance,
          isFused ? batchVariance.mul(count.div(maximum(count.sub(1), 1))) : batchVariance,
        );
        [mean, variance] = [whileTraining(batchMean, mean), whileTraining(batchVariance, variance)];
      }
      const along = (values: TensorLike): Tensor => alignedWith(x, axes, values);
      return normalize(x, along(mean), along(variance), along(beta), along(gamma), epsilon, 'batchnorm');
    }),
);

function perAxis(parameter: string, given: PerAxis, rank: number): number[] {
  const sizes = typeof given === 'number' ? upTo(rank).map(() => given) : [given].flat();
  if (sizes.length === rank) return sizes;
  throw new InvalidArgumentError(
    `layers: ${parameter} must be a number or ${rank} of them, but is ${describe(given)}`,
  );
}

/** Runs `compute`, which takes its channels last, on inputs in either format. */
function channelsLast(
  inputs: TensorLike,
  format: LayerFormat | undefined,
  rank: number,
  compute: (x: Tensor) => Tensor,
): Tensor {
  const x = convertFloat(inputs);
  if (formatOf(format) === 'NHWC') return compute(x);
  const moved = compute(op('Transpose', [x, [0, ...upTo(rank).map((i) => i + 2), 1]]));
  return op('Transpose', [moved, [0, rank + 1, ...upTo(rank).map((i) => i + 1)]]);
}

const WEIGHTS =
  'activation?, useBias?, kernelInitializer?, biasInitializer?, kernelRegularizer?, biasRegularizer?, trainable?, name?, reuse?';
type Weights = [
  activation?: Activation,
  useBias?: boolean,
  kernelInitializer?: InitializerLike,
  biasInitializer?: InitializerLike,
  kernelRegularizer?: Regularizer,
  biasRegularizer?: Regularizer,
  trainable?: boolean,
  name?: string,
  reuse?: Reuse,
];
type Window = [
  inputs: TensorLike,
  filters: number,
  kernelSize: PerAxis,
  strides?: PerAxis,
  padding?: LayerPadding,
  dataFormat?: LayerFormat,
];
type Convolve = (x: Tensor, kernel: Variable, strides: number[], padding: Padding) => Tensor;

function convolutionLayer(
  kind: string,
  rank: number,
  [inputs, filters, kernelSize, strides = 1, padding, format]: Window,
  [
    activation,
    useBias = true,
    kernelFirst,
    biasFirst = zerosInitializer,
    kernelPenalty,
    biasPenalty,
    trainable,
    name,
    reuse,
  ]: Weights,
  convolve: Convolve,
): Tensor {
  return inLayer(kind, name, reuse, () => {
    requireCount(kind, 'filters', filters);
    const y = channelsLast(inputs, format, rank, (x) => {
      const depth = inputDepth(kind, x, rank + 2);
      const shape = [
        ...perAxis('kernelSize', kernelSize, rank),
        ...(kind.endsWith('transpose') ? [filters, depth] : [depth, filters]),
      ];
      const kernel = getVariable('kernel', shape, x.dtype, kernelFirst, kernelPenalty, trainable);
      const product = convolve(x, kernel, perAxis('strides', strides, rank), paddingOf(padding));
      if (!useBias) return product;
      return op('BiasAdd', [
        product,
        getVariable('bias', [filters], x.dtype, biasFirst, biasPenalty, trainable),
      ]);
    });
    return activate(kind, activation, y);
  });
}

const WINDOW = 'inputs, filters, kernelSize, strides?, padding?, dataFormat?';

const forward = <N extends string>(kind: N, rank: number) =>
  api(
    `${kind}(${WINDOW}, dilationRate?, ${WEIGHTS})` as const,
    (...args: [...Window, dilationRate?: PerAxis, ...Weights]) =>
      convolutionLayer(
        kind,
        rank,
        args.slice(0, 6) as Window,
        args.slice(7) as Weights,
        (x, kernel, strides, padding) => convolution(x, kernel, strides, padding, undefined, args[6]),
      ),
  );

const transposed = <N extends string>(caller: N, rank: number) =>
  api(`${caller}(${WINDOW}, ${WEIGHTS})` as const, (...args: [...Window, ...Weights]) =>
    convolutionLayer(
      `conv${rank}d_transpose`,
      rank,
      args.slice(0, 6) as Window,
      args.slice(6) as Weights,
      (x, kernel, strides, padding) => {
        const sides = strides.map((stride, i) => {
          const side = sizeOf(x, i + 1);
          const overhang = padding === 'VALID' ? Math.max((kernel.shape?.[i] as number) - stride, 0) : 0;
          return typeof side === 'number' ? side * stride + overhang : side.mul(stride).add(overhang);
        });
        return convTranspose(x, kernel, [sizeOf(x, 0), ...sides, args[1]], strides, padding);
      },
    ),
  );

/** As `conv2d`, along one axis. */
export const conv1d = forward('conv1d', 1);
/** As `conv2d`, along three axes. */
export const conv3d = forward('conv3d', 3);
/** A transposed convolution, which enlarges images by `strides`. */
export const conv2dTranspose = transposed('conv2dTranspose', 2);
/** A transposed convolution of volumes. */
export const conv3dTranspose = transposed('conv3dTranspose', 3);

const pooling = <N extends string>(caller: N, type: 'MAX' | 'AVG', rank: number) =>
  api(
    `${caller}(inputs, poolSize, strides, padding?, dataFormat?, name?)` as const,
    (
      inputs: TensorLike,
      poolSize: PerAxis,
      strides: PerAxis,
      padding?: LayerPadding,
      format?: LayerFormat,
      name?: string,
    ) =>
      named(name, caller.replace('P', '_p'), () =>
        channelsLast(inputs, format, rank, (x) =>
          pool(
            x,
            perAxis('poolSize', poolSize, rank),
            type,
            perAxis('strides', strides, rank),
            paddingOf(padding),
          ),
        ),
      ),
  );

/** The largest value in each window of a sequence. */
export const maxPooling1d = pooling('maxPooling1d', 'MAX', 1);
/** The largest value in each window of a volume. */
export const maxPooling3d = pooling('maxPooling3d', 'MAX', 3);
/** The mean of each window of a sequence. */
export const averagePooling1d = pooling('averagePooling1d', 'AVG', 1);
/** The mean of each window of a volume. */
export const averagePooling3d = pooling('averagePooling3d', 'AVG', 3);
