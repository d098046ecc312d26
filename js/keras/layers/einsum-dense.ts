// A dense layer whose product is any einsum.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { einsum } from '../../ops/contraction.js';
import { castTo } from '../../ops/elementwise/cast.js';
import type { Tensor } from '../../tensor/operand.js';
import { withParameters } from '../base/configurable.js';
import { checked, nullable, parameter, REQUIRED, text } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { InputSpec } from '../engine/input-spec.js';
import { tupleText, type LayerShape } from '../engine/keras-tensor.js';
import { Layer } from '../engine/layer.js';
import type { Weight } from '../engine/weight.js';
import { activate, activationParameter } from '../parts/activations.js';
import { FanScaled, type InitializerFunction } from '../parts/initializers.js';
import { COMPRESSION } from './dense.js';
import { KERNEL_AND_BIAS, weightOptions } from './kernel-parameters.js';

/** The dots are absent, or come first in both the input and the output, or last in both. */
const EQUATION = /^(\.{3}|)([a-z]+)(\.{3}|),([a-z]+)->\1([a-z]+)\3$/i;

type Terms = [
  all: string,
  leadingDots: string,
  input: string,
  trailingDots: string,
  kernel: string,
  output: string,
];

class EinsumDenseLayer extends withParameters(Layer, [
  checked('equation', REQUIRED, "like 'ab,bc->ac' or '...x,xy->...y'", (given: string) =>
    EQUATION.test(given),
  ),
  parameter('outputShape', REQUIRED, (given: number | LayerShape): LayerShape => [given].flat()),
  activationParameter('activation'),
  nullable(text('biasAxes')),
  ...KERNEL_AND_BIAS,
  ...COMPRESSION,
]) {
  declare kernel: Weight;
  declare bias: Weight | null;

  override build(inputShape: LayerShape): void {
    const [, leadingDots, input, trailingDots, kernel, output] = EQUATION.exec(
      this.equation,
    ) as unknown as Terms;
    const elided = inputShape.length - input.length;
    if (elided < 0 || (elided && !leadingDots && !trailingDots))
      throw new InvalidArgumentError(
        `its input has shape ${tupleText(inputShape)}, which does not fit ${describe(this.equation)}`,
      );
    // `outputShape` leaves out the batch axis and those of the dots.
    const sizeOf = (letter: string): number => {
      const stated = output.includes(letter)
        ? this.outputShape.at(output.indexOf(letter) - output.length)
        : null;
      const given = input.includes(letter)
        ? inputShape[input.indexOf(letter) + (leadingDots ? elided : 0)]
        : null;
      const size = stated ?? given;
      if (typeof size === 'number' && size === (given ?? size)) return size;
      throw new InvalidArgumentError(
        `the size of '${letter}' in ${describe(this.equation)} is unknown, or differs between the input ${tupleText(inputShape)} and outputShape ${tupleText(this.outputShape)}`,
      );
    };
    this.kernel = this.addWeight([...kernel].map(sizeOf), {
      ...weightOptions(this, 'kernel'),
      initializer: this.#initializerFor(kernel, output),
    });
    const biased = [...(this.biasAxes ?? '')];
    if (biased.some((letter) => !output.includes(letter)))
      throw new InvalidArgumentError(
        `biasAxes must be letters of the output '${output}', but is ${describe(this.biasAxes)}`,
      );
    const biasShape = [...output]
      .slice([...output].findIndex((letter) => biased.includes(letter)))
      .map((letter) => (biased.includes(letter) ? sizeOf(letter) : 1))
      .concat(Array<number>(trailingDots ? elided : 0).fill(1));
    this.bias = biased.length ? this.addWeight(biasShape, weightOptions(this, 'bias')) : null;
    this.inputSpec = InputSpec({ ndim: inputShape.length });
  }

  override call(inputs: Tensor): Tensor {
    const product = einsum(this.equation, castTo(inputs, this.computeDtype), this.kernel);
    return activate(this.activation, this.bias ? product.add(this.bias) : product);
  }

  /** The kernel's inputs are the axes that the product sums over, wherever they are. */
  #initializerFor(kernel: string, output: string): InitializerFunction | null {
    const initializer = this.kernelInitializer;
    if (!(initializer instanceof FanScaled)) return initializer;
    const axes = (isOutput: boolean): number[] =>
      [...kernel].flatMap((letter, i) => (output.includes(letter) === isOutput ? i : []));
    return (shape, dtype) => initializer.sample(shape, dtype, axes(false), axes(true));
  }
}

/**
 * A dense layer over any axes, given as an einsum of the input and the kernel. `outputShape` leaves out the batch axis.
 * @example
 * const heads = tf.keras.layers.EinsumDense('abc,cde->abde', [null, 2, 4], { biasAxes: 'de' });
 * heads(tf.ones([1, 5, 3])).shape; // [1, 5, 2, 4]
 */
export const EinsumDense = publish('EinsumDense', EinsumDenseLayer);
export type EinsumDense = EinsumDenseLayer;
