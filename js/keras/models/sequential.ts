// A model that is a stack of layers.
import { prefixErrors } from '../../base/blame.js';
import { describe } from '../../base/describe.js';
import { FailedPreconditionError, InvalidArgumentError } from '../../base/errors.js';
import { areCompatible, asPartialShape, type PartialShape } from '../../base/shape.js';
import { keywordMethods } from '../../tensor/keywords.js';
import type { Tensor } from '../../tensor/operand.js';
import { argumentsOf, withParameters, type Config } from '../base/configurable.js';
import { autoName } from '../base/names.js';
import { checked, flag, nullable, text, transient } from '../base/parameters.js';
import { customObjectScope, publish, type CustomObjects } from '../base/registry.js';
import { serializeObject } from '../base/serialization.js';
import { InputLayer, statedBatchShape } from '../engine/input-layer.js';
import { isSymbolic, tupleText, type KerasTensor } from '../engine/keras-tensor.js';
import { Layer, type CallOptions } from '../engine/layer.js';
import { BaseModel, Model } from './model.js';
import { layerEntries, layerFrom } from './network-config.js';
import { Network, requireUniqueNames } from './network.js';

/** A layer, or what `keras.Input` gave. */
type Stackable = Layer | KerasTensor;

class Stack extends withParameters(Model, [
  transient(
    nullable(
      checked('layers', [], 'an array of layers', (given: readonly Stackable[]) => Array.isArray(given)),
    ),
  ),
  transient(flag('trainable', true)),
  nullable(text('name')),
]) {
  declare name: string;
  #entry: InputLayer | undefined;
  readonly #layers: Layer[] = [];
  #network: Network | undefined;
  /** Whether its input was stated, and not taken from the first call, whose other sizes need not recur. */
  #isStated = false;

  /** Makes a model from what `getConfig` gave. */
  static override fromConfig(config: Config, customObjects?: CustomObjects): Stack {
    const layers = customObjectScope(customObjects, () => layerEntries(config).map(layerFrom));
    const model = new this(layers, { name: config.name as string, trainable: config.trainable !== false });
    if (!model.built && config.build_input_shape) model.build(config.build_input_shape);
    return model;
  }

  constructor(
    layers?:
      readonly Stackable[] | null | { layers?: readonly Stackable[]; trainable?: boolean; name?: string },
    options?: { trainable?: boolean; name?: string },
  );
  constructor(...args: unknown[]) {
    super(...(args as []));
    for (const layer of (argumentsOf(this).layers ?? []) as Stackable[]) this.#push(layer);
    this.#rewire();
  }

  /** @internal */
  override get network(): Network | undefined {
    return this.#network;
  }

  /** @internal */
  override innerLayers(): Layer[] {
    return [...new Set([...this.#layers, ...super.innerLayers()])];
  }

  /** Its layers in order, without the input. */
  override get layers(): Layer[] {
    return [...this.#layers];
  }

  /** Puts a layer on top. */
  add(layer: Stackable | { layer: Stackable }): void {
    const [entry, count] = [this.#entry, this.#layers.length];
    try {
      this.#push(layer);
      this.#rewire();
    } catch (error) {
      this.#entry = entry;
      this.#layers.length = count;
      this.#rewire();
      throw error;
    }
  }

  /** Takes off the top layer, and gives it. */
  pop(): Layer {
    const layer = this.#layers.pop();
    if (!layer)
      throw new InvalidArgumentError(`${this.name}: it has no layer to pop`, { pythonClass: 'IndexError' });
    this.#rewire();
    return layer;
  }

  /** Makes the weights of its layers, for inputs of this shape, whose first axis is the batch. */
  override build(inputShape?: unknown): void {
    const [first] = this.#layers;
    if (!first) throw new InvalidArgumentError('it has no layers. Add some first');
    const given = inputShape ?? this.#entry?.batchShape;
    // With several inputs, the layers build themselves as they are called.
    if (!Array.isArray(given) || given.some(Array.isArray)) return;
    const shape = asPartialShape(given);
    if (this.#entry && !areCompatible(this.#entry.batchShape, shape))
      throw new InvalidArgumentError(
        `its input has shape ${tupleText(this.#entry.batchShape)}, so it cannot be built for ${tupleText(shape)}`,
      );
    const entry = this.#entry ?? InputLayer({ batchShape: shape, dtype: first.inputDtype });
    let output: Tensor;
    try {
      output = this.#layers.reduce<Tensor>((x, layer) => layer(x), entry.output);
    } catch (error) {
      // A layer that reads its input's elements cannot be traced, but can still be called.
      if (error instanceof FailedPreconditionError) return;
      throw error;
    }
    this.#entry = entry;
    this.#network = new Network(entry.output, output);
    // Keras makes a functional model here, which later ones' names show.
    autoName('Functional');
  }

  override get inputDtype(): Tensor['dtype'] {
    return this.#entry?.dtype ?? this.#layers[0]?.inputDtype ?? this.dtype;
  }

  /** Calls each layer on the output of the one before. */
  override call(inputs: unknown, { training, mask }: CallOptions<unknown> = {}): unknown {
    if (this.#network && this.#isStated) return super.call(inputs, { training, mask });
    return this.#layers.reduce(
      (x, layer, i) => layer(x as Tensor, { training, mask: i ? null : mask }),
      inputs,
    );
  }

  /** The arguments that make another like it, as Keras's JSON. */
  override getConfig(): Config {
    return {
      ...super.getConfig(),
      layers: [...(this.#entry ? [this.#entry] : []), ...this.#layers].map(serializeObject),
      ...(this.#network && { build_input_shape: this.#entry?.batchShape }),
    };
  }

  #push(given: unknown): void {
    const layer = isSymbolic(given) && given.node?.layer instanceof InputLayer ? given.node.layer : given;
    if (!(layer instanceof Layer))
      throw new InvalidArgumentError(
        `${this.name}: it takes layers, but was given ${describe(given)}. Put a function in a Lambda layer`,
      );
    const isFirst = !this.#entry && !this.#layers.length;
    if (layer instanceof InputLayer) {
      if (!isFirst) throw new InvalidArgumentError(`${this.name}: an Input can only be its first layer`);
      this.#entry = layer;
    } else {
      prefixErrors(this.name, () => requireUniqueNames([...this.#layers, layer]));
      const batchShape = isFirst ? knownInputShape(layer) : null;
      if (batchShape) this.#entry = InputLayer({ batchShape, dtype: layer.inputDtype });
      this.#layers.push(layer);
    }
    if (isFirst) this.#isStated = !!this.#entry;
  }

  #rewire(): void {
    this.forgetTraces();
    this.built = false;
    this.#network = undefined;
    if (this.#entry && this.#layers.length) this.build(this.#entry.batchShape);
  }
}

function knownInputShape(layer: Layer): PartialShape {
  const inputs = layer instanceof BaseModel ? layer.network?.inputs : undefined;
  return inputs?.length === 1 ? (inputs[0]?.shape ?? null) : statedBatchShape(layer);
}

keywordMethods(Stack, 'add(layer)');

/**
 * A model in which each layer takes the output of the one before. With a `keras.Input` first it is built at once,
 * and otherwise at its first call.
 * @example
 * const { Input, Sequential, layers } = tf.keras;
 * const model = Sequential([Input([4]), layers.Dense(8, { activation: 'relu' }), layers.Dense(1)]);
 * model([[1, 2, 3, 4]]).shape; // [1, 1]
 */
export const Sequential = publish('Sequential', Stack);
export type Sequential = Stack;
