// Models: functional ones, and the base of those that are subclassed.
import { prefixErrors } from '../../base/blame.js';
import { describe, nearest } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject, mapNest, type Nest } from '../../base/nest.js';
import { watching } from '../../runtime/observer.js';
import { keywordMethods } from '../../tensor/keywords.js';
import type { Tensor } from '../../tensor/operand.js';
import { argumentsOf, withParameters, type Config } from '../base/configurable.js';
import { anything, transient } from '../base/parameters.js';
import { customObjectScope, publish, type CustomObjects } from '../base/registry.js';
import { serializeObject } from '../base/serialization.js';
import { shapesOf } from '../engine/call-arguments.js';
import { isSymbolic, KerasTensor, sortedLeaves, type Call, type LayerShape } from '../engine/keras-tensor.js';
import { Layer, type CallOptions } from '../engine/layer.js';
import type { LayerOptions } from '../engine/layer-state.js';
import { maskOf, setMask } from '../engine/masks.js';
import { mapShapes } from '../engine/symbolic-call.js';
import { Trainer } from '../training/trainer.js';
import { networkConfig, rebuildNetwork } from './network-config.js';
import { fitInputs } from './network-inputs.js';
import { Network } from './network.js';
import { printSummary, SUMMARY, type SummaryOptions } from './summary.js';

type Ends = Nest<Tensor>;

const sole = (items: unknown): unknown => (Array.isArray(items) && items.length === 1 ? items[0] : items);

/** Whether the last of `(inputs, outputs)` is an object of outputs, which would be taken for keywords. */
const endsInOutputs = ([, last, ...others]: unknown[]): boolean =>
  !others.length && isPlainObject(last) && !('outputs' in last) && sortedLeaves(last).some(isSymbolic);

export class BaseModel extends withParameters(Trainer, [
  transient(anything('inputs', null as Ends | null)),
  transient(anything('outputs', null as Ends | null)),
]) {
  #network: Network | undefined;

  /** Makes a model from what `getConfig` gave. */
  static override fromConfig(config: Config, customObjects?: CustomObjects): BaseModel {
    return customObjectScope(customObjects, () => {
      if (!('input_layers' in config)) return super.fromConfig(config) as BaseModel;
      return new this({
        ...rebuildNetwork(config),
        name: config.name,
        trainable: config.trainable ?? true,
      } as never);
    });
  }

  constructor(options?: LayerOptions & { inputs?: Ends; outputs?: Ends });
  constructor(inputs: Ends, outputs: Ends, options?: LayerOptions);
  constructor(...args: unknown[]) {
    super(...((endsInOutputs(args) ? [...args, {}] : args) as []));
    const { inputs, outputs } = argumentsOf(this);
    if (!inputs && !outputs) return;
    this.#network = prefixErrors(this.name, () => new Network(inputs, outputs));
    this.built = true;
    if (!this.trainable) this.trainable = false;
    watching.observer?.built?.(this);
  }

  /** The name of its class: `Functional`, for a plain model of inputs and outputs. */
  override className(): string {
    return this.constructor === Model && argumentsOf(this).inputs ? 'Functional' : super.className();
  }

  /** @internal How its layers are wired, unless `call` decides that. */
  get network(): Network | undefined {
    return this.#network;
  }

  /** @internal */
  override innerLayers(): Layer[] {
    return [...new Set([...(this.network?.operations ?? []), ...(super.innerLayers() as Layer[])])];
  }

  /** The layers that it holds itself, without those inside them. */
  get layers(): Layer[] {
    return this.innerLayers().filter((layer) => !layer.isOperation);
  }

  /** Its symbolic inputs, as a flat list. */
  get inputs(): KerasTensor[] {
    return this.#wired('inputs').inputs;
  }

  /** Its symbolic outputs, as a flat list. */
  get outputs(): KerasTensor[] {
    return this.#wired('outputs').outputs;
  }

  /** Its symbolic inputs, as they were given. */
  override get input(): KerasTensor {
    return this.network ? (this.network.inputNest as KerasTensor) : super.input;
  }

  /** Its symbolic outputs, as they were given. */
  override get output(): KerasTensor {
    return this.network ? (this.network.outputNest as KerasTensor) : super.output;
  }

  get inputShape(): LayerShape {
    return sole(shapesOf(this.inputs)) as LayerShape;
  }

  get outputShape(): LayerShape {
    return sole(shapesOf(this.outputs)) as LayerShape;
  }

  /** The name of the layer that gives each of `outputs`, or null if it is not functional. */
  get outputNames(): string[] | null {
    const { network } = this;
    return network?.outputs.map((output) => network.sourceOf(output).layer.name) ?? null;
  }

  /** @internal */
  override standInsFor(inputShape: unknown): unknown {
    const dtypes = this.network?.inputs.map(({ dtype }) => dtype);
    if (!dtypes) return super.standInsFor(inputShape);
    const symbols = mapShapes(inputShape, (shape) => new KerasTensor(shape, this.dtype, 'input'));
    const order = sortedLeaves(symbols);
    return mapNest(
      symbols,
      (symbol) =>
        new KerasTensor((symbol as KerasTensor).shape, dtypes[order.indexOf(symbol)] ?? this.dtype, 'input'),
    );
  }

  /** @internal */
  override prepareCall(call: Call): Call {
    const { network } = this;
    if (!network || this.call !== BaseModel.prototype.call) return super.prepareCall(call);
    const { options } = super.prepareCall({ args: [], options: call.options });
    return { args: [fitInputs(network, call.args[0])], options };
  }

  /** Runs the layers of a functional model. A subclass overrides it. */
  override call(inputs: unknown, { training, mask }: CallOptions<unknown> = {}): unknown {
    const { network } = this;
    if (!network) return super.call(inputs);
    const values = fitInputs(network, inputs);
    const masks = sortedLeaves(mask);
    values.forEach((value, i) => maskOf(value) === masks[i] || setMask(value, masks[i]));
    return sole(network.run(values, training));
  }

  /** One of `layers`, by its name or its index. */
  getLayer(
    name?: string | null | { name?: string; index?: number },
    index?: number | { index: number },
  ): Layer;
  getLayer(name?: unknown, index?: unknown): Layer {
    const { layers } = this;
    if (((name ?? null) === null) === ((index ?? null) === null))
      throw new InvalidArgumentError(`${this.name}: getLayer takes either a name or an index`);
    const found = typeof index === 'number' ? layers.at(index) : layers.find((layer) => layer.name === name);
    if (found) return found;
    const names = layers.map((layer) => layer.name);
    throw new InvalidArgumentError(
      `${this.name}: there is no layer ${describe(name ?? index)}. Its ${names.length} layers are ${describe(names)}.`,
      { suggestions: nearest(name, names) },
    );
  }

  /** The arguments that make another like it, as Keras's JSON: for a functional model, its layers and their wiring. */
  override getConfig(): Config {
    return this.#network
      ? { name: this.name, trainable: this.trainable, ...networkConfig(this.#network) }
      : super.getConfig();
  }

  /** Its class and config as text, which `keras.models.modelFromJson` reads. It holds no weights. */
  toJson(): string {
    return JSON.stringify(serializeObject(this));
  }

  /** Prints a table of its layers, with their output shapes and numbers of parameters. */
  summary(options?: SummaryOptions): void;
  summary(...args: unknown[]): void {
    printSummary(this, ...(args as []));
  }

  #wired(wanted: string): Network {
    if (this.network) return this.network;
    throw new InvalidArgumentError(
      `${this.name}: it has no symbolic ${wanted}. Start the model with keras.Input`,
      {
        pythonClass: 'AttributeError',
      },
    );
  }
}

keywordMethods(BaseModel, 'getLayer(name?, index?)', SUMMARY);

/**
 * Layers that are trained and run as one. Give it symbolic inputs and outputs, or subclass it and write `call`.
 * @example
 * const image = tf.keras.Input([784]);
 * const hidden = tf.keras.layers.Dense(32, { activation: 'relu' })(image);
 * const model = tf.keras.Model(image, tf.keras.layers.Dense(10)(hidden));
 * model.countParams(); // 25450
 */
export const Model = publish('Model', BaseModel, 'Functional') as ModelClass;
export type Model = BaseModel;

type ModelClass = typeof BaseModel & {
  (options?: LayerOptions & { inputs?: Ends; outputs?: Ends }): Model;
  (inputs: Ends, outputs: Ends, options?: LayerOptions): Model;
};
