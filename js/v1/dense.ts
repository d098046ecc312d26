import { api } from '../runtime/api.js';
import { convertFloat } from '../runtime/convert.js';
import { op } from '../runtime/dispatch.js';
import type { TensorLike } from '../tensor/operand.js';
import { getVariable } from './get-variable.js';
import { zerosInitializer } from '../initializers/basic.js';
import { activate, inLayer, inputDepth, requireCount, type Activation } from './layer.js';
import type { InitializerLike, Regularizer, Reuse } from './variable-scope.js';

/**
 * `activation(inputs @ kernel + bias)`, with new variables `kernel` and `bias` in the scope `name`.
 * @example
 * new tf.Graph().asDefault(() => tf.compat.v1.layers.dense(tf.ones([2, 3]), 5, { activation: tf.nn.relu, name: 'fc' }));
 */
export const dense = api(
  'dense(inputs, units, activation?, useBias?, kernelInitializer?, biasInitializer?, kernelRegularizer?, biasRegularizer?, trainable?, name?, reuse?)',
  (
    inputs: TensorLike,
    units: number,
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
    inLayer('dense', name, reuse, () => {
      requireCount('dense', 'units', units);
      const x = convertFloat(inputs);
      const kernel = getVariable(
        'kernel',
        [inputDepth('dense', x, 2), units],
        x.dtype,
        kernelInitializer,
        kernelRegularizer,
        trainable,
      );
      const bias =
        useBias && getVariable('bias', [units], x.dtype, biasInitializer, biasRegularizer, trainable);
      const product =
        x.ndim === 2 ? op('MatMul', [x, kernel]) : op('BatchMatMulV2', [x, kernel], undefined, 'Tensordot');
      return activate('dense', activation, bias ? op('BiasAdd', [product, bias]) : product);
    }),
);
