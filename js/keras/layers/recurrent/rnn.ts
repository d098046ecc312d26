// The layer that runs any cell along sequences.
import { InvalidArgumentError } from '../../../base/errors.js';
import { flattenNest, mapNest, type Nest } from '../../../base/nest.js';
import { initScope } from '../../../control/body.js';
import { zerosLike } from '../../../ops/array/creation.js';
import { identity } from '../../../ops/array/source.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { keywordMethods } from '../../../tensor/keywords.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withTemporaries } from '../../../tensor/ownership.js';
import { callMethod, withParameters, type Config } from '../../base/configurable.js';
import { flag, parameter, REQUIRED } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { serializeValue } from '../../base/serialization.js';
import { sizeOf, type Size } from '../../base/sizes.js';
import { InputSpec } from '../../engine/input-spec.js';
import type { LayerShape } from '../../engine/keras-tensor.js';
import { Layer, type CallOptions } from '../../engine/layer.js';
import { makeWeight, type Weight } from '../../engine/weight.js';
import { stepShape } from './wrapper.js';
import {
  asCell,
  asList,
  buildCell,
  checkStates,
  initialStatesOf,
  stepperOf,
  SteppingCell,
  type AnyLayer,
  type States,
} from './cell.js';
import { StackedRNNCells } from './cells.js';
import { runSteps } from './loop.js';
import { LOOP } from './parameters.js';

export interface RecurrentOptions extends CallOptions {
  initialState?: Nest<Tensor> | null;
}

/** A tensor, or with `returnState` an array of it and the states. The types cannot tell which. */
export type RecurrentOutput = Tensor & [Tensor, Tensor, Tensor, ...Tensor[]];

export const RECURRENT_CALL = ['sequences', 'initialState', 'mask', 'training'];

const readCell = (given: AnyLayer | Config | readonly AnyLayer[]) =>
  asCell(Array.isArray(given) ? StackedRNNCells(given) : given);

export class RecurrentLayer extends withParameters(Layer, [
  parameter('cell', REQUIRED, readCell, serializeValue),
  ...LOOP,
  flag('zeroOutputForMask', false),
]) {
  override inputSpec = InputSpec({ minNdim: 3 });
  override supportsMasking = true;
  #states: Nest<Weight>[] | null = null;

  /** The variables that a stateful layer carries from one batch to the next. They are not among its weights. */
  get states(): Weight[] | null {
    return this.#states as Weight[] | null;
  }

  override callParameters(): readonly string[] {
    return RECURRENT_CALL;
  }

  /** The states before the first step, unless `initialState` is given. */
  getInitialState(batchSize: Size): States {
    return initialStatesOf(this.cell, batchSize);
  }

  /** Sets the states of a stateful layer to zero. */
  resetState(): void {
    withTemporaries(() => {
      for (const state of flattenNest(this.#states ?? []) as Weight[]) state.assign(zerosLike(state));
    });
  }

  /** The same as `resetState`. */
  resetStates(): void {
    this.resetState();
  }

  override build(sequencesShape: LayerShape): void {
    buildCell(this.cell, stepShape(sequencesShape));
    if (this.cell instanceof SteppingCell)
      this.inputSpec = InputSpec({ ndim: 3, axes: { [-1]: sequencesShape.at(-1) } });
    if (this.#states) this.resetState();
    else if (this.stateful) this.#makeStates(sequencesShape[0]);
  }

  override call(sequences: Tensor, { initialState, mask, training }: RecurrentOptions = {}): RecurrentOutput {
    const batchSize = sizeOf(sequences, 0);
    const given = initialState ?? this.#carriedStates(batchSize);
    if (initialState) checkStates(this.cell, initialState, batchSize);
    const first = mapNest(asList(given ?? callMethod(this, 'getInitialState', batchSize)), (state) =>
      castTo((state as Tensor).asTensor(), this.cell.computeDtype),
    ) as States;
    const stepper = stepperOf(this.cell, batchSize, Boolean(training));
    const [output, last] = runSteps(stepper, sequences, [mask].flat()[0], first, this);
    const values = flattenNest(last) as Tensor[];
    (flattenNest(this.#states ?? []) as Weight[]).forEach((state, i) => state.assign(values[i] as Tensor));
    if (!this.returnState) return output as RecurrentOutput;
    // The last output is usually a state too, and each result needs a handle of its own.
    return [values.includes(output) ? identity(output) : output, ...last] as RecurrentOutput;
  }

  override computeMask(_inputs: unknown, mask?: unknown): unknown {
    return this.returnSequences ? flattenNest(mask)[0] : null;
  }

  #makeStates(batchSize: number | null | undefined): void {
    if (!batchSize)
      throw new InvalidArgumentError(
        'it is stateful, so it needs a fixed batch size. Give batchSize to keras.Input',
      );
    this.#states = mapNest(
      initScope(() => callMethod(this, 'getInitialState', batchSize)),
      (state) => {
        const first = state as Tensor;
        return makeWeight(`${this.path}/rnn_state`, first.shape as number[], this.dtype, () => first, false);
      },
    ) as Weight[];
  }

  #carriedStates(batchSize: Size): unknown {
    const rows = (flattenNest(this.#states)[0] as Weight | null)?.shape[0];
    if (!rows || typeof batchSize !== 'number' || batchSize === rows) return this.#states;
    throw new InvalidArgumentError(
      `it is stateful, so every batch must have ${rows} samples, but this has ${batchSize}. Drop the remainder of the data`,
    );
  }
}
keywordMethods(RecurrentLayer, 'getInitialState(batchSize)');

/**
 * Runs a cell, or an array of them, along sequences of shape `[batch, steps, features]`. A cell of your own is a layer
 * with a `stateSize`, whose `call(inputs, states)` returns `[output, newStates]`.
 * @example
 * class Total extends tf.keras.layers.Layer {
 *   stateSize = 1;
 *   call(x, [sum]) {
 *     const next = sum.add(x);
 *     return [next, [next]];
 *   }
 * }
 * tf.keras.layers.RNN(new Total(), { returnSequences: true })([[[1], [2], [3]]]); // [[[1], [3], [6]]]
 */
export const RNN = publish('RNN', RecurrentLayer);
export type RNN = RecurrentLayer;
