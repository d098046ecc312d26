// A recurrent layer that is run in both directions.
import { InvalidArgumentError } from '../../../base/errors.js';
import { flattenNest } from '../../../base/nest.js';
import { concat } from '../../../ops/array/join.js';
import { reverse } from '../../../ops/array/reorder.js';
import type { Tensor } from '../../../tensor/operand.js';
import { argumentsOf, withParameters, type Config } from '../../base/configurable.js';
import { choice, nullable, refuseArgument, transient, unsupported } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { serializeObject } from '../../base/serialization.js';
import { copyLayer } from '../../engine/copying.js';
import type { LayerShape } from '../../engine/keras-tensor.js';
import { Layer } from '../../engine/layer.js';
import type { Weight } from '../../engine/weight.js';
import { layerParameter } from './wrapper.js';
import { asList } from './cell.js';
import { RECURRENT_CALL, type RecurrentOptions, type RecurrentOutput, type RNN } from './rnn.js';

const MERGES = {
  concat: (a: Tensor, b: Tensor) => concat([a, b], -1),
  sum: (a: Tensor, b: Tensor) => a.add(b),
  ave: (a: Tensor, b: Tensor) => a.add(b).div(2),
  mul: (a: Tensor, b: Tensor) => a.mul(b),
};

/** A layer like it, with weights of its own. */
function copyOf(layer: RNN, prefix: string, changes?: Config): RNN {
  const name = layer.name.startsWith(prefix) ? layer.name : prefix + layer.name;
  const copy = copyLayer(layer, { ...changes, name });
  const buildConfig = layer.getBuildConfig();
  if (buildConfig) copy.buildFromConfig(buildConfig);
  return copy;
}

class BidirectionalLayer extends withParameters(Layer, [
  transient(layerParameter('layer')),
  nullable(choice('mergeMode', 'concat', ['concat', 'sum', 'ave', 'mul'])),
  transient(unsupported('weights')),
  transient(nullable(layerParameter('backwardLayer'))),
]) {
  /** The copy of the layer that runs from the first step. */
  readonly forwardLayer: RNN;
  /** The layer that runs from the last step. */
  readonly backwardLayer: RNN;
  override supportsMasking = true;

  constructor(...args: unknown[]) {
    super(...(args as []));
    const { layer, backwardLayer } = argumentsOf(this) as { layer: RNN; backwardLayer: RNN | null };
    if (!('goBackwards' in (layer as object)))
      refuseArgument(`${this.name}: layer`, 'a recurrent layer, such as an LSTM', layer);
    const forward = (this.forwardLayer = copyOf(layer, 'forward_'));
    const backward = (this.backwardLayer =
      backwardLayer ?? copyOf(layer, 'backward_', { go_backwards: true }));
    const shared = ['stateful', 'returnSequences', 'returnState'] as const;
    if (forward.goBackwards === backward.goBackwards || shared.some((key) => forward[key] !== backward[key]))
      throw new InvalidArgumentError(
        `${this.name}: its two layers must differ in goBackwards, and agree in ${shared.join(', ')}`,
      );
    // A repeated output would land at different steps in the two directions.
    forward.zeroOutputForMask = backward.zeroOutputForMask = forward.returnSequences;
  }

  get stateful(): boolean {
    return this.forwardLayer.stateful;
  }

  get returnSequences(): boolean {
    return this.forwardLayer.returnSequences;
  }

  get returnState(): boolean {
    return this.forwardLayer.returnState;
  }

  /** The variables of stateful layers, the forward one's first. */
  get states(): Weight[] | null {
    return this.forwardLayer.states?.concat(this.backwardLayer.states ?? []) ?? null;
  }

  /** Sets the states of stateful layers to zero. */
  resetState(): void {
    this.forwardLayer.resetState();
    this.backwardLayer.resetState();
  }

  /** The same as `resetState`. */
  resetStates(): void {
    this.resetState();
  }

  override callParameters(): readonly string[] {
    return RECURRENT_CALL;
  }

  override build(sequencesShape: LayerShape): void {
    for (const layer of [this.forwardLayer, this.backwardLayer])
      if (!layer.built) layer.build(sequencesShape);
  }

  override call(sequences: Tensor, { initialState, mask, training }: RecurrentOptions = {}): RecurrentOutput {
    const states = initialState && asList(initialState);
    const half = Math.floor((states?.length ?? 0) / 2);
    const run = (layer: RNN, own: unknown) =>
      asList(layer(sequences, { initialState: own, mask, training })) as [Tensor, ...Tensor[]];
    const [forward, ...forwardStates] = run(this.forwardLayer, states?.slice(0, half));
    const [reversed, ...backwardStates] = run(this.backwardLayer, states?.slice(half));
    const backward = this.returnSequences ? reverse(reversed, [1]) : reversed;
    const outputs = this.mergeMode ? [MERGES[this.mergeMode](forward, backward)] : [forward, backward];
    const results = [...outputs, ...forwardStates, ...backwardStates];
    return (results.length === 1 ? results[0] : results) as RecurrentOutput;
  }

  override computeMask(_inputs: unknown, given?: unknown): unknown {
    const mask = this.returnSequences ? flattenNest(given)[0] : null;
    return this.mergeMode ? mask : [mask, mask];
  }

  override getConfig(): Config {
    return {
      ...super.getConfig(),
      layer: serializeObject(this.forwardLayer),
      backward_layer: serializeObject(this.backwardLayer),
    };
  }
}
/**
 * Runs a copy of a recurrent layer forwards and another backwards, and merges their outputs. With a `mergeMode` of null
 * it gives both. States are listed with the forward layer's first.
 * @example
 * const { Bidirectional, LSTM } = tf.keras.layers;
 * Bidirectional(LSTM(4))(tf.ones([2, 5, 3])).shape; // [2, 8]
 */
export const Bidirectional = publish('Bidirectional', BidirectionalLayer);
export type Bidirectional = BidirectionalLayer;
