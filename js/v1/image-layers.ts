// Version 1's layers for convolutional networks.
import { api } from '../runtime/api.js';
import { convert, convertFloat } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { named, op } from '../runtime/dispatch.js';
import { InvalidArgumentError } from '../base/errors.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { elementCount, isFullyKnown } from '../base/shape.js';
import { knownRank, sizeAlong } from '../ops/array/shape.js';
import { dropout as dropElements } from '../ops/dropout.js';
import type { Seed } from '../runtime/seeds.js';
import { conv2d as convolve } from '../ops/window/convolution.js';
import type { DataFormat, Padding, PerAxis } from '../ops/window/parameters.js';
import { avgPoolV1, maxPoolV1 } from './window.js';
import { getVariable } from './get-variable.js';
import { zerosInitializer } from '../initializers/basic.js';
import { activate, inLayer, inputDepth, requireCount, type Activation } from './layer.js';
import type { InitializerLike, Regularizer, Reuse } from './variable-scope.js';

export type LayerPadding = 'valid' | 'same' | 'VALID' | 'SAME';
export type LayerFormat = 'channels_last' | 'channels_first';

const upper = (word: unknown): unknown => (typeof word === 'string' ? word.toUpperCase() : word);
export const paddingOf = (padding: LayerPadding = 'valid') => upper(padding) as Padding;

export function formatOf(format: LayerFormat = 'channels_last'): DataFormat {
  if (upper(format) === 'CHANNELS_LAST') return 'NHWC';
  if (upper(format) === 'CHANNELS_FIRST') return 'NCHW';
  throw new InvalidArgumentError(
    `layers: dataFormat is ${describe(format)} but must be 'channels_last' or 'channels_first'`,
  );
}

/**
 * `activation(conv2d(inputs, kernel) + bias)`, with new variables `kernel` and `bias` in the scope `name`.
 * @example
 * new tf.Graph().asDefault(() => tf.compat.v1.layers.conv2d(tf.ones([1, 8, 8, 1]), 16, 3, { padding: 'same' }));
 */
export const conv2d = api(
  'conv2d(inputs, filters, kernelSize, strides?, padding?, dataFormat?, dilationRate?, activation?, useBias?, kernelInitializer?, biasInitializer?, kernelRegularizer?, biasRegularizer?, trainable?, name?, reuse?)',
  (
    inputs: TensorLike,
    filters: number,
    kernelSize: PerAxis,
    strides: PerAxis = 1,
    padding?: LayerPadding,
    dataFormat?: LayerFormat,
    dilationRate?: PerAxis,
    activation?: Activation,
    useBias: boolean = true,
    kernelInitializer?: InitializerLike,
    biasInitializer: InitializerLike = zerosInitializer,
    kernelRegularizer?: Regularizer,
    biasRegularizer?: Regularizer,
    trainable?: boolean,
    name?: string,
    reuse?: Reuse,
  ) =>
    inLayer('conv2d', name, reuse, () => {
      requireCount('conv2d', 'filters', filters);
      const x = convertFloat(inputs);
      const format = formatOf(dataFormat);
      const sides = typeof kernelSize === 'number' ? [kernelSize, kernelSize] : [kernelSize].flat();
      const shape = [...sides, inputDepth('conv2d', x, 4, format === 'NCHW' ? 1 : -1), filters];
      const kernel = getVariable('kernel', shape, x.dtype, kernelInitializer, kernelRegularizer, trainable);
      const bias =
        useBias && getVariable('bias', [filters], x.dtype, biasInitializer, biasRegularizer, trainable);
      const y = convolve(x, kernel, strides, paddingOf(padding), format, dilationRate);
      return activate('conv2d', activation, bias ? op('BiasAdd', [y, bias], { data_format: format }) : y);
    }),
);

const poolingLayer = <N extends string>(caller: N, kind: string, pool: typeof maxPoolV1) =>
  api(
    `${caller}(inputs, poolSize, strides, padding?, dataFormat?, name?)` as const,
    (
      inputs: TensorLike,
      poolSize: PerAxis,
      strides: PerAxis,
      padding?: LayerPadding,
      dataFormat?: LayerFormat,
      name?: string,
    ): Tensor =>
      named(name, kind, () => pool(inputs, poolSize, strides, paddingOf(padding), formatOf(dataFormat))),
  );

/**
 * The largest value in each window.
 * @example
 * tf.compat.v1.layers.maxPooling2d(tf.ones([1, 8, 8, 1]), 2, 2); // shape [1, 4, 4, 1]
 */
export const maxPooling2d = poolingLayer('maxPooling2d', 'max_pooling2d', maxPoolV1);

/**
 * The mean of each window.
 * @example
 * tf.compat.v1.layers.averagePooling2d(tf.ones([1, 8, 8, 1]), 2, 2); // shape [1, 4, 4, 1]
 */
export const averagePooling2d = poolingLayer('averagePooling2d', 'average_pooling2d', avgPoolV1);

/**
 * Flattens each example in a batch to a vector, with its channels last.
 * @example
 * tf.compat.v1.layers.flatten(tf.ones([2, 4, 4, 3])); // shape [2, 48]
 */
export const flatten = api(
  'flatten(inputs, name?, dataFormat?)',
  (inputs: TensorLike, name?: string, dataFormat?: LayerFormat) =>
    named(name, 'flatten', () => {
      let x = convert(inputs);
      if (formatOf(dataFormat) === 'NCHW' && knownRank(x, 'layers.flatten', 'inputs') > 2) {
        x = op('Transpose', [x, [0, ...[...(x.shape ?? []).keys()].slice(2), 1]], undefined, 'transpose');
      }
      const example = x.shape?.slice(1) ?? null;
      return op('Reshape', [x, [sizeAlong(x, 0), isFullyKnown(example) ? elementCount(example) : -1]]);
    }),
);

/**
 * `tf.nn.dropout` while `training`, which may be a bool tensor, and otherwise the inputs as they are.
 * @example
 * tf.compat.v1.layers.dropout(tf.ones([2, 4]), 0.5, { training: true });
 */
export const dropout = api(
  'dropout(inputs, rate?, noiseShape?, seed?, training?, name?)',
  (
    inputs: TensorLike,
    rate: TensorLike = 0.5,
    noiseShape?: TensorLike | (number | null)[],
    seed?: Seed,
    training?: boolean | Operand,
    name?: string,
  ) =>
    named(name, 'dropout', () => {
      const x = convertFloat(inputs);
      if (!training) return op('Identity', [x]);
      const dropped = dropElements(x, rate, noiseShape, seed);
      return training instanceof Operand
        ? op('SelectV2', [training, dropped, x], undefined, 'cond/Merge')
        : dropped;
    }),
);
