// The library's recurrent cells.
import { flattenNest, type Nest } from '../../../base/nest.js';
import { ones } from '../../../ops/array/creation.js';
import { concat, split } from '../../../ops/array/join.js';
import { keywordMethods } from '../../../tensor/keywords.js';
import type { Tensor } from '../../../tensor/operand.js';
import { callUser, libraryFunction } from '../../../tensor/ownership.js';
import { withParameters, type Config } from '../../base/configurable.js';
import { parameter, refuseArgument, REQUIRED, seed } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { serializeValue } from '../../base/serialization.js';
import type { Size } from '../../base/sizes.js';
import type { LayerShape } from '../../engine/keras-tensor.js';
import type { WeightOptions } from '../../engine/layer-state.js';
import { activate } from '../../parts/activations.js';
import type { InitializerFunction } from '../../parts/initializers.js';
import {
  asCell,
  asList,
  buildCell,
  initialStatesOf,
  stepperOf,
  SteppingCell,
  type AnyLayer,
  type Cell,
  type States,
  type Projection,
  type Stepper,
} from './cell.js';
import { GatedCell, productWith } from './gated-cell.js';
import {
  FIRST_WEIGHTS,
  GATE_ACTIVATION,
  IMPLEMENTATION,
  LIMITS,
  PENALTIES,
  RESET_AFTER,
  UNIT_FORGET_BIAS,
  UNITS,
} from './parameters.js';

type Pair = [Tensor, Tensor];
type Triple = [Tensor, Tensor, Tensor];

class SimpleCell extends withParameters(GatedCell, [
  ...UNITS,
  ...FIRST_WEIGHTS,
  ...PENALTIES,
  ...LIMITS,
  seed,
]) {
  protected override countGates(): number {
    return 1;
  }

  protected override kind(): 'simple' {
    return 'simple';
  }

  protected override recurrence(ofState: Projection): Stepper['step'] {
    const product = productWith(ofState);
    return (projected, [previous]) => {
      const output = activate(this.activation, projected.add(product(previous as Tensor)));
      return [output, [output]];
    };
  }
}
/**
 * One step of a `SimpleRNN`.
 * @example
 * const cell = tf.keras.layers.SimpleRNNCell(2);
 * const [output, states] = cell(tf.ones([1, 3]), cell.getInitialState(1));
 */
export const SimpleRNNCell = publish('SimpleRNNCell', SimpleCell);

class LstmCell extends withParameters(GatedCell, [
  ...UNITS,
  GATE_ACTIVATION,
  ...FIRST_WEIGHTS,
  UNIT_FORGET_BIAS,
  ...PENALTIES,
  ...LIMITS,
  seed,
  IMPLEMENTATION,
]) {
  override get stateSize(): number[] {
    return [this.units, this.units];
  }

  protected override countGates(): number {
    return 4;
  }

  protected override kind(): 'lstm' {
    return 'lstm';
  }

  protected override biasOptions(): WeightOptions {
    const { units, biasInitializer } = this;
    const remembering: InitializerFunction = (_shape, dtype) =>
      concat(
        [
          callUser(biasInitializer, [units], dtype),
          ones([units], dtype),
          callUser(biasInitializer, [2 * units], dtype),
        ],
        0,
      );
    return {
      ...super.biasOptions(),
      initializer: this.unitForgetBias ? libraryFunction(remembering) : biasInitializer,
    };
  }

  protected override recurrence(ofState: Projection): Stepper['step'] {
    const product = productWith(ofState);
    const gate = (x: Tensor): Tensor => activate(this.recurrentActivation, x);
    return (projected, states) => {
      const [previous, memory] = states as Pair;
      const [input, forget, candidate, exit] = split(projected.add(product(previous)), 4, 1) as [
        ...Pair,
        ...Pair,
      ];
      const kept = gate(forget)
        .mul(memory)
        .add(gate(input).mul(activate(this.activation, candidate)));
      const output = gate(exit).mul(activate(this.activation, kept));
      return [output, [output, kept]];
    };
  }
}
/**
 * One step of an `LSTM`. Its states are the output and the memory.
 * @example
 * const cell = tf.keras.layers.LSTMCell(2);
 * const [output, [h, c]] = cell(tf.ones([1, 3]), cell.getInitialState(1));
 */
export const LSTMCell = publish('LSTMCell', LstmCell);

const blend = (update: Tensor, previous: Tensor, candidate: Tensor): Tensor =>
  candidate.add(update.mul(previous.sub(candidate)));

class GruCell extends withParameters(GatedCell, [
  ...UNITS,
  GATE_ACTIVATION,
  ...FIRST_WEIGHTS,
  ...PENALTIES,
  ...LIMITS,
  RESET_AFTER,
  seed,
  IMPLEMENTATION,
]) {
  protected override countGates(): number {
    return 3;
  }

  protected override kind(): 'gru' | undefined {
    return this.resetAfter ? 'gru' : undefined;
  }

  /** With `resetAfter`, the second row is added to the state's product. */
  protected override biasOptions(): WeightOptions {
    return { ...super.biasOptions(), ...(this.resetAfter && { shape: [2, 3 * this.units] }) };
  }

  protected override inputBias(): Tensor | undefined {
    return this.resetAfter ? this.bias?.at(0) : super.inputBias();
  }

  protected override stateBias(): Tensor | undefined {
    return this.resetAfter ? this.bias?.at(1) : undefined;
  }

  protected override recurrence(ofState: Projection): Stepper['step'] {
    const advance = this.resetAfter ? this.#resettingAfter(ofState) : this.#resettingBefore(ofState);
    return (projected, [previous]) => {
      const output = advance(split(projected, 3, 1) as Triple, previous as Tensor);
      return [output, [output]];
    };
  }

  #gate(fromInput: Tensor, fromState: Tensor): Tensor {
    return activate(this.recurrentActivation, fromInput.add(fromState));
  }

  #resettingAfter(ofState: Projection): (inputs: Triple, previous: Tensor) => Tensor {
    const product = productWith(ofState);
    return ([update, reset, candidate], previous) => {
      const own = split(product(previous), 3, 1) as Triple;
      const recalled = this.#gate(reset, own[1]).mul(own[2]);
      return blend(this.#gate(update, own[0]), previous, activate(this.activation, candidate.add(recalled)));
    };
  }

  #resettingBefore({ kernel, masks }: Projection): (inputs: Triple, previous: Tensor) => Tensor {
    const [forGates, forCandidate] = split(kernel, [2 * this.units, this.units], 1) as Pair;
    const [gates, recall] = [
      productWith({ kernel: forGates, masks: masks.slice(0, 2) }),
      productWith({ kernel: forCandidate, masks: masks.slice(2) }),
    ];
    return ([update, reset, candidate], previous) => {
      const own = split(gates(previous), 2, 1) as Pair;
      const recalled = recall(this.#gate(reset, own[1]).mul(previous));
      return blend(this.#gate(update, own[0]), previous, activate(this.activation, candidate.add(recalled)));
    };
  }
}
/**
 * One step of a `GRU`.
 * @example
 * const cell = tf.keras.layers.GRUCell(2);
 * const [output, states] = cell(tf.ones([1, 3]), cell.getInitialState(1));
 */
export const GRUCell = publish('GRUCell', GruCell);

const outputSizeOf = (cell: Cell): number => cell.outputSize ?? (flattenNest(cell.stateSize)[0] as number);

const readCells = (given: readonly (AnyLayer | Config)[]): Cell[] =>
  Array.isArray(given) && given.length
    ? given.map(asCell)
    : refuseArgument('cells', 'an array of cells', given);

class StackedCells extends withParameters(SteppingCell, [
  parameter('cells', REQUIRED, readCells, serializeValue),
]) {
  override get stateSize(): Nest<number> {
    return this.cells.map(({ stateSize }) => stateSize);
  }

  get outputSize(): number {
    return outputSizeOf(this.cells.at(-1) as Cell);
  }

  override getInitialState(batchSize: Size): States {
    return this.cells.map((cell) => {
      const states = initialStatesOf(cell, batchSize);
      // As in Keras, a cell that only states one size has a bare tensor.
      return 'getInitialState' in cell || Array.isArray(cell.stateSize) ? states : (states[0] as Tensor);
    });
  }

  override build(inputShape: LayerShape): void {
    let shape = inputShape;
    for (const cell of this.cells) {
      buildCell(cell, shape);
      shape = [inputShape[0] ?? null, outputSizeOf(cell)];
    }
  }

  /** @internal */
  override stepper(batchSize: Size, training: boolean): Stepper {
    const steppers = this.cells.map((cell) => stepperOf(cell, batchSize, training));
    return {
      project: (inputs) => (steppers[0] as Stepper).project(inputs),
      step(projected, states) {
        let x = projected;
        const next = steppers.map((stepper, i) => {
          const [output, own] = stepper.step(i ? stepper.project(x) : x, asList(states[i]));
          x = output;
          return Array.isArray(states[i]) ? own : (own[0] as Tensor);
        });
        return [x, next];
      },
    };
  }
}
keywordMethods(StackedCells, 'getInitialState(batchSize)');
/**
 * Cells that act as one, each feeding the next. It has a list of states for each of them.
 * @example
 * const { GRUCell, RNN, StackedRNNCells } = tf.keras.layers;
 * RNN(StackedRNNCells([GRUCell(4), GRUCell(2)]))(tf.ones([1, 5, 3])).shape; // [1, 2]
 */
export const StackedRNNCells = publish('StackedRNNCells', StackedCells);
