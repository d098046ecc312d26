// The weights and the dropout that the simple, LSTM and GRU cells share.
import { ones } from '../../../ops/array/creation.js';
import { concat, split } from '../../../ops/array/join.js';
import { biasAdd } from '../../../ops/elementwise/activations.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { matmul } from '../../../ops/matmul.js';
import type { Tensor } from '../../../tensor/operand.js';
import { dropout, SeedGenerator } from '../../base/random.js';
import { upTo, type Size } from '../../base/sizes.js';
import { InputSpec } from '../../engine/input-spec.js';
import type { LayerShape } from '../../engine/keras-tensor.js';
import type { WeightOptions } from '../../engine/layer-state.js';
import type { Weight } from '../../engine/weight.js';
import { relu, sigmoid, tanh, type ActivationFunction } from '../../parts/activations.js';
import { initializers, type InitializerFunction } from '../../parts/initializers.js';
import { knownSize, weightOptions } from '../kernel-parameters.js';
import { SteppingCell, type KnownCell, type Projection, type Projections, type Stepper } from './cell.js';

export const INITIALIZERS = ['kernelInitializer', 'recurrentInitializer', 'biasInitializer'] as const;

/** Multiplies by the kernel, after dropout if there are masks, and adds the bias. */
export function productWith({ kernel, bias, masks }: Projection): (x: Tensor) => Tensor {
  const [only] = masks;
  const gates = masks.length > 1 ? split(kernel, masks.length, 1) : null;
  return (x) => {
    const parts = gates?.map((gate, i) => matmul(x.mul(masks[i] as Tensor), gate));
    const product = parts ? concat(parts, -1) : matmul(only ? x.mul(only) : x, kernel);
    return bias ? biasAdd(product, bias) : product;
  };
}

export abstract class GatedCell extends SteppingCell {
  declare units: number;
  /** What it applies to its candidate state. */
  declare activation: ActivationFunction;
  declare useBias: boolean;
  /** Gives the first value of `kernel`. */
  declare kernelInitializer: InitializerFunction;
  /** Gives the first value of `recurrentKernel`. */
  declare recurrentInitializer: InitializerFunction;
  /** Gives the first value of `bias`. */
  declare biasInitializer: InitializerFunction;
  declare dropout: number;
  declare recurrentDropout: number;
  declare seed: number | null;
  declare kernel: Weight;
  declare recurrentKernel: Weight;
  declare bias: Weight | null;
  readonly seedGenerator: SeedGenerator;

  constructor(...args: unknown[]) {
    super(...(args as []));
    // Each of these may take the next default seed, and Keras's simple cell starts with its generator.
    const early = this.countGates() === 1 ? new SeedGenerator(this.seed) : null;
    for (const name of INITIALIZERS) this[name] = initializers.get(this[name]) as InitializerFunction;
    this.seedGenerator = early ?? new SeedGenerator(this.seed);
  }

  get stateSize(): number | number[] {
    return this.units;
  }

  get outputSize(): number {
    return this.units;
  }

  /** How many blocks of `units` columns its kernels have. */
  protected abstract countGates(): number;

  /** Its step, on inputs that are already multiplied by `kernel`. */
  protected abstract recurrence(ofState: Projection): Stepper['step'];

  /** Its name in the op Recurrence, if that has its formula. */
  protected abstract kind(): KnownCell['attrs']['cell'] | undefined;

  protected biasOptions(): WeightOptions {
    return { shape: [this.units * this.countGates()], ...weightOptions(this, 'bias') };
  }

  protected inputBias(): Tensor | undefined {
    return this.bias?.asTensor();
  }

  /** Added to the product with `recurrentKernel`. */
  protected stateBias(): Tensor | undefined {
    return undefined;
  }

  override build(inputShape: LayerShape): void {
    const [features, columns] = [knownSize(inputShape, -1), this.units * this.countGates()];
    this.kernel = this.addWeight([features, columns], weightOptions(this, 'kernel'));
    this.recurrentKernel = this.addWeight([this.units, columns], {
      ...weightOptions(this, 'recurrent'),
      name: 'recurrent_kernel',
    });
    this.bias = this.useBias ? this.addWeight(this.biasOptions()) : null;
    this.inputSpec = InputSpec({ axes: { [-1]: features } });
  }

  /** @internal */
  override stepper(batchSize: Size, training: boolean): Stepper {
    const masksFor = (kernel: Weight, rate: number): Tensor[] => {
      const count = rate ? (this.recurrentDropout ? this.countGates() : 1) : 0;
      const shape = [batchSize, kernel.shape[0] as number];
      // As in Keras, they are drawn even when they go unused, so that later draws agree.
      const masks = upTo(count).map(() =>
        dropout(ones(shape, this.computeDtype), rate, undefined, this.seedGenerator),
      );
      return training ? masks : [];
    };
    const projectionOf = (kernel: Weight, bias: Tensor | undefined, rate: number): Projection => ({
      kernel: kernel.asTensor(),
      bias,
      masks: masksFor(kernel, rate),
    });
    const projections: Projections = [
      projectionOf(this.kernel, this.inputBias(), this.dropout),
      projectionOf(this.recurrentKernel, this.stateBias(), this.recurrentDropout),
    ];
    return { ...this.#stepperWith(projections), known: this.#asKnown(projections) };
  }

  #stepperWith([ofInput, ofState]: Projections): Stepper {
    const product = productWith(ofInput);
    return {
      project: (inputs) => product(castTo(inputs, this.computeDtype)),
      step: this.recurrence(ofState),
    };
  }

  #asKnown(projections: Projections): KnownCell | undefined {
    const { activation, recurrentActivation = sigmoid } = this as {
      activation: unknown;
      recurrentActivation?: unknown;
    };
    const [cell, rectifies] = [this.kind(), activation === relu];
    const isUsual = recurrentActivation === sigmoid && (rectifies || activation === tanh);
    if (!cell || !isUsual || this.computeDtype !== 'float32') return undefined;
    return { attrs: { cell, rectifies }, projections, stepperWith: (given) => this.#stepperWith(given) };
  }
}
