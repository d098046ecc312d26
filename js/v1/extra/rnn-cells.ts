// Version 1's recurrent cells. Unlike Keras's, each multiplies its input and its state by one joint kernel.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { mapNest, withFields, type Nest } from '../../base/nest.js';
import { onesInitializer, zerosInitializer } from '../../initializers/basic.js';
import { INVOKE, withParameters } from '../../keras/base/configurable.js';
import { anything, checked, flag, real, REQUIRED, unsupported } from '../../keras/base/parameters.js';
import { publish } from '../../keras/base/registry.js';
import { concat, split } from '../../ops/array/join.js';
import { clipByValue } from '../../ops/elementwise/clip.js';
import { sigmoid, tanh } from '../../ops/elementwise/unary.js';
import { op } from '../../runtime/dispatch.js';
import { constructible, keywords } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { activate, inputDepth, type Activation } from '../layer.js';
import { dropoutV1 } from '../nn.js';
import { variableScope, type InitializerLike, type Reuse } from '../variable-scope.js';
import { RNNCell, type State, type Step } from './rnn-cell.js';

const optional =
  <T>() =>
  <Name extends string>(name: Name) =>
    anything(name, null as T | null);
const initializer = optional<InitializerLike>();
const optionalNumber = optional<number>();

const UNITS = checked(
  'numUnits',
  REQUIRED,
  'a whole number above 0',
  (given: number) => Number.isInteger(given) && given > 0,
);
const FORGET_BIAS = real('forgetBias', 1);
const AS_TUPLE = flag('stateIsTuple', true);
const ACTIVATION = optional<Activation>()('activation');
const REUSE = optional<Reuse>()('reuse');
const NAMING = [optional<string>()('name'), optional<string>()('dtype')] as const;

const activated = (cell: { activation: Activation | null }, x: Tensor): Tensor =>
  cell.activation ? activate('rnn_cell', cell.activation, x) : tanh(x);

/** `concat(parts) @ kernel + bias`. */
function linear(
  cell: RNNCell,
  prefix: string,
  parts: Tensor[],
  units: number,
  kernelInitializer?: InitializerLike | null,
  biasInitializer?: InitializerLike | null,
): Tensor {
  const x = concat(parts, 1);
  const shape = [inputDepth(cell.className(), x, 2), units];
  const kernel = cell.weight(`${prefix}kernel`, shape, x.dtype, kernelInitializer ?? undefined);
  const bias = cell.weight(`${prefix}bias`, [units], x.dtype, biasInitializer ?? zerosInitializer);
  return op('BiasAdd', [op('MatMul', [x, kernel]), bias]);
}

/** An LSTM's state: an array whose items are also its properties `c` and `h`. */
export const LSTMStateTuple = constructible(
  keywords('LSTMStateTuple(c, h)', (c: Tensor, h: Tensor) => withFields([c, h], 'c', 'h')),
  Array,
);

class BasicRNNCellClass extends withParameters(RNNCell, [UNITS, ACTIVATION, REUSE, ...NAMING]) {
  override readonly stateSize: number = this.numUnits;
  override readonly outputSize: number = this.numUnits;

  override call(inputs: Tensor, state: State): Step {
    const output = activated(this, linear(this, '', [inputs, state as Tensor], this.numUnits));
    return [output, output];
  }
}

/** The output, which is also the state, is `activation(concat(inputs, state) @ kernel + bias)`. */
export const BasicRNNCell = publish('BasicRNNCell', BasicRNNCellClass);
export type BasicRNNCell = BasicRNNCellClass;

class GRUCellClass extends withParameters(RNNCell, [
  UNITS,
  ACTIVATION,
  REUSE,
  initializer('kernelInitializer'),
  initializer('biasInitializer'),
  ...NAMING,
]) {
  override readonly stateSize: number = this.numUnits;
  override readonly outputSize: number = this.numUnits;

  override call(inputs: Tensor, state: State): Step {
    const { numUnits, kernelInitializer, biasInitializer } = this;
    const old = state as Tensor;
    const gates = linear(
      this,
      'gates/',
      [inputs, old],
      2 * numUnits,
      kernelInitializer,
      biasInitializer ?? onesInitializer,
    );
    const [reset, update] = split(sigmoid(gates), 2, 1) as [Tensor, Tensor];
    const candidate = activated(
      this,
      linear(this, 'candidate/', [inputs, reset.mul(old)], numUnits, kernelInitializer, biasInitializer),
    );
    const output = update.mul(old.sub(candidate)).add(candidate);
    return [output, output];
  }
}

/** A gated recurrent unit. */
export const GRUCell = publish('GRUCell', GRUCellClass);
export type GRUCell = GRUCellClass;

interface Lstm extends RNNCell {
  numUnits: number;
  forgetBias: number;
  stateIsTuple: boolean;
  activation: Activation | null;
  usePeepholes?: boolean;
  cellClip?: number | null;
  initializer?: InitializerLike | null;
  numProj?: number | null;
  projClip?: number | null;
}

const lstmStateSize = ({ stateIsTuple, numUnits, outputSize }: Lstm): Nest<number> =>
  stateIsTuple ? withFields([numUnits, outputSize], 'c', 'h') : numUnits + outputSize;

const clipped = (x: Tensor, limit?: number | null): Tensor => (limit ? clipByValue(x, -limit, limit) : x);

function lstmStep(cell: Lstm, inputs: Tensor, state: State): Step {
  const { numUnits, numProj } = cell;
  if (cell.stateIsTuple && !Array.isArray(state))
    throw new InvalidArgumentError(
      `${cell.className()}: the state must be a pair [c, h], as from zeroState, but is ${describe(state)}`,
    );
  const [c, h] = (cell.stateIsTuple ? state : split(state as Tensor, [numUnits, cell.outputSize], 1)) as [
    Tensor,
    Tensor,
  ];
  const weight = (name: string, shape: number[]) =>
    cell.weight(name, shape, inputs.dtype, cell.initializer ?? undefined);
  const gate = (x: Tensor, peephole: string, seen: Tensor): Tensor =>
    sigmoid(cell.usePeepholes ? x.add(seen.mul(weight(`w_${peephole}_diag`, [numUnits]))) : x);
  const [i, j, f, o] = split(linear(cell, '', [inputs, h], 4 * numUnits, cell.initializer), 4, 1) as [
    Tensor,
    Tensor,
    Tensor,
    Tensor,
  ];
  const kept = gate(f.add(cell.forgetBias), 'f', c).mul(c);
  const memory = clipped(kept.add(gate(i, 'i', c).mul(activated(cell, j))), cell.cellClip);
  let output = gate(o, 'o', memory).mul(activated(cell, memory));
  if (numProj)
    output = clipped(op('MatMul', [output, weight('projection/kernel', [numUnits, numProj])]), cell.projClip);
  return [output, cell.stateIsTuple ? LSTMStateTuple(memory, output) : concat([memory, output], 1)];
}

class BasicLSTMCellClass extends withParameters(RNNCell, [
  UNITS,
  FORGET_BIAS,
  AS_TUPLE,
  ACTIVATION,
  REUSE,
  ...NAMING,
]) {
  override readonly outputSize: number = this.numUnits;
  override readonly stateSize: Nest<number> = lstmStateSize(this);

  override call(inputs: Tensor, state: State): Step {
    return lstmStep(this, inputs, state);
  }
}

/**
 * A long short-term memory, whose state is an `LSTMStateTuple`.
 * @example
 * const cell = new tf.compat.v1.nn.rnnCell.BasicLSTMCell(4);
 * const [output, state] = cell(tf.ones([2, 3]), cell.zeroState(2, tf.float32));
 * state.h.shape;
 */
export const BasicLSTMCell = publish('BasicLSTMCell', BasicLSTMCellClass);
export type BasicLSTMCell = BasicLSTMCellClass;

class LSTMCellClass extends withParameters(RNNCell, [
  UNITS,
  flag('usePeepholes', false),
  optionalNumber('cellClip'),
  initializer('initializer'),
  optionalNumber('numProj'),
  optionalNumber('projClip'),
  optionalNumber('numUnitShards'),
  optionalNumber('numProjShards'),
  FORGET_BIAS,
  AS_TUPLE,
  ACTIVATION,
  REUSE,
  ...NAMING,
]) {
  override readonly outputSize: number = this.numProj ?? this.numUnits;
  override readonly stateSize: Nest<number> = lstmStateSize(this);

  override call(inputs: Tensor, state: State): Step {
    return lstmStep(this, inputs, state);
  }
}

/** An LSTM that may have peepholes, clipping and a projection of its output. The numbers of shards are ignored. */
export const LSTMCell = publish('LSTMCell', LSTMCellClass);
export type LSTMCell = LSTMCellClass;

const CELLS = checked(
  'cells',
  REQUIRED,
  'an array of one or more cells',
  (given: RNNCell[]) =>
    Array.isArray(given) && given.length > 0 && given.every((cell) => cell instanceof RNNCell),
);

/** Python gets such an array as a tuple, which can be a key of its feeds. */
const asTuple = <T>(items: T[]): T[] => withFields(items);

class MultiRNNCellClass extends withParameters(RNNCell, [CELLS, unsupported('stateIsTuple', true)]) {
  override readonly stateSize: Nest<number> = asTuple(this.cells.map((cell) => cell.stateSize));
  override readonly outputSize: number = (this.cells.at(-1) as RNNCell).outputSize;

  override get variables() {
    return this.cells.flatMap((cell) => cell.variables);
  }

  override call(inputs: Tensor, state: State): Step {
    if (!Array.isArray(state) || state.length !== this.cells.length)
      throw new InvalidArgumentError(
        `MultiRNNCell: the state must be an array of ${this.cells.length}, one for each cell, but is ${describe(state)}`,
      );
    let output = inputs;
    const states = this.cells.map((cell, i) => {
      const step = variableScope(`cell_${i}`, () => cell(output, state[i] as State));
      [output] = step;
      return step[1];
    });
    return [output, asTuple(states)];
  }
}

/** Cells on top of each other. Its state is an array of theirs. */
export const MultiRNNCell = publish('MultiRNNCell', MultiRNNCellClass);
export type MultiRNNCell = MultiRNNCellClass;

const keepProb = <Name extends string>(name: Name) => anything<Name, TensorLike>(name, 1);

class DropoutWrapperClass extends withParameters(RNNCell, [
  checked('cell', REQUIRED, 'an RNNCell', (given: RNNCell) => given instanceof RNNCell),
  keepProb('inputKeepProb'),
  keepProb('outputKeepProb'),
  keepProb('stateKeepProb'),
  unsupported('variationalRecurrent', false),
  optionalNumber('inputSize'),
  NAMING[1],
  optionalNumber('seed'),
]) {
  override readonly stateSize: Nest<number> = this.cell.stateSize;
  override readonly outputSize: number = this.cell.outputSize;
  #draws = 0;

  override get variables() {
    return this.cell.variables;
  }

  #drop(x: TensorLike, keep: TensorLike): Tensor {
    // Steps that are written out would all get the same mask from one seed.
    return keep === 1
      ? (x as Tensor)
      : dropoutV1(x, keep, null, this.seed === null ? null : this.seed + this.#draws++);
  }

  #dropState(state: State): State {
    if (!Array.isArray(state))
      return mapNest(state, (x) => this.#drop(x as Tensor, this.stateKeepProb)) as State;
    if ('c' in state) return LSTMStateTuple(state.c as Tensor, this.#dropState(state[1] as State) as Tensor);
    return state.map((part: State) => this.#dropState(part));
  }

  /** @internal A wrapper adds no scope to its cell's variables. */
  override [INVOKE]([inputs, state, scope]: unknown[]): Step {
    const [output, next] = this.cell(
      this.#drop(inputs as Tensor, this.inputKeepProb),
      state as State,
      scope as string,
    );
    return [this.#drop(output, this.outputKeepProb), this.#dropState(next)];
  }
}

/** Adds dropout to a cell's inputs, outputs or state. An LSTM's memory `c` is never dropped. */
export const DropoutWrapper = publish('DropoutWrapper', DropoutWrapperClass);
export type DropoutWrapper = DropoutWrapperClass;
