// The recurrent layers that make their own cell.
import { withParameters, type AnyClass, type Configurable } from '../../base/configurable.js';
import { savedIfSet, seed, unsaved, type Parameter } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { InputSpec } from '../../engine/input-spec.js';
import { regularizers } from '../../parts/regularizers.js';
import { GRUCell, LSTMCell, SimpleRNNCell } from './cells.js';
import { INITIALIZERS, type GatedCell } from './gated-cell.js';
import {
  FIRST_WEIGHTS,
  GATE_ACTIVATION,
  IMPLEMENTATION,
  LIMITS,
  LOOP,
  PENALTIES,
  RESET_AFTER,
  UNIT_FORGET_BIAS,
  UNITS,
  USE_CUDNN,
} from './parameters.js';
import { RecurrentLayer } from './rnn.js';

const PENALTIES_AND_LIMITS = [
  ...PENALTIES,
  savedIfSet(regularizers.parameter('activityRegularizer')),
  ...LIMITS,
] as const;

/** An RNN that takes no cell. */
class CellOwner extends RecurrentLayer {
  /** @internal */
  static parameters: readonly Parameter[] = (
    RecurrentLayer as unknown as typeof Configurable
  ).parameters.filter((declared) => declared.name !== 'cell');
  /** What computes one step, and holds the weights. */
  declare cell: GatedCell;
  override inputSpec = InputSpec({ ndim: 3 });
}

/** It hands its cell the parameters that both have. */
function withCell(kind: AnyClass<GatedCell>, name: string): typeof CellOwner {
  const cellClass = kind as unknown as typeof Configurable;
  const isShared = (key: string): boolean => key !== 'activityRegularizer';
  return class extends CellOwner {
    constructor(...args: unknown[]) {
      super(...(args as []));
      const keys = cellClass.parameters.map((declared) => declared.name).filter(isShared);
      const options = Object.fromEntries(keys.map((key) => [key, Reflect.get(this, key) as unknown]));
      this.cell = new cellClass({ ...options, name }) as GatedCell;
      for (const key of INITIALIZERS) Reflect.set(this, key, this.cell[key]);
    }
  };
}

/**
 * A fully connected recurrent layer, whose output is fed back as its state.
 * @example
 * tf.keras.layers.SimpleRNN(4)(tf.ones([2, 5, 3])).shape; // [2, 4]
 */
export const SimpleRNN = publish(
  'SimpleRNN',
  withParameters(withCell(SimpleRNNCell, 'simple_rnn_cell'), [
    ...UNITS,
    ...FIRST_WEIGHTS,
    ...PENALTIES_AND_LIMITS,
    ...LOOP,
    unsaved(seed),
  ]),
);
export type SimpleRNN = InstanceType<typeof SimpleRNN>;

/**
 * Long short-term memory, over sequences of shape `[batch, steps, features]`. It gives the last step's output, or
 * with `returnSequences` each step's. `useCudnn` and `implementation` are ignored.
 * @example
 * const lstm = tf.keras.layers.LSTM(4, { returnSequences: true, returnState: true });
 * const [outputs, h, c] = lstm(tf.ones([2, 5, 3]));
 * outputs.shape; // [2, 5, 4]
 */
export const LSTM = publish(
  'LSTM',
  withParameters(withCell(LSTMCell, 'lstm_cell'), [
    ...UNITS,
    GATE_ACTIVATION,
    ...FIRST_WEIGHTS,
    UNIT_FORGET_BIAS,
    ...PENALTIES_AND_LIMITS,
    seed,
    ...LOOP,
    USE_CUDNN,
    IMPLEMENTATION,
  ]),
);
export type LSTM = InstanceType<typeof LSTM>;

/**
 * A gated recurrent unit. `resetAfter` says whether its reset gate comes after the state's matmul or before it.
 * `useCudnn` and `implementation` are ignored.
 * @example
 * tf.keras.layers.GRU(4)(tf.ones([2, 5, 3]), { initialState: tf.ones([2, 4]) }).shape; // [2, 4]
 */
export const GRU = publish(
  'GRU',
  withParameters(withCell(GRUCell, 'gru_cell'), [
    ...UNITS,
    GATE_ACTIVATION,
    ...FIRST_WEIGHTS,
    ...PENALTIES_AND_LIMITS,
    seed,
    ...LOOP,
    RESET_AFTER,
    USE_CUDNN,
    IMPLEMENTATION,
  ]),
);
export type GRU = InstanceType<typeof GRU>;
