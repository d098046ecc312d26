// Runs version 1's cells along sequences, on the loop of Keras's recurrent layers.
import { describe } from '../../base/describe.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, mapNest, packNest } from '../../base/nest.js';
import { shapeText } from '../../base/shape.js';
import { rankOf, sizeOf, upTo } from '../../keras/base/sizes.js';
import { SteppingCell, type Stepper } from '../../keras/layers/recurrent/cell.js';
import { runSteps } from '../../keras/layers/recurrent/loop.js';
import { concat, stack, unstack } from '../../ops/array/join.js';
import { sequenceMask } from '../../ops/array/mask.js';
import { reverse, reverseSequence } from '../../ops/array/reorder.js';
import { transpose } from '../../ops/transpose.js';
import { api } from '../../runtime/api.js';
import { convertFloat } from '../../runtime/convert.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { variableScope, type VariableScope } from '../variable-scope.js';
import { RNNCell, type State, type Step } from './rnn-cell.js';

type Scope = string | VariableScope;

/** Between batch-major and time-major. */
const swapped = (x: Tensor, timeMajor?: boolean): Tensor =>
  timeMajor ? transpose(x, [1, 0, ...upTo(rankOf(x)).slice(2)]) : x;

function run(
  cell: RNNCell,
  x: Tensor,
  lengths: TensorLike | undefined,
  first: State | undefined,
  scope: Scope,
  unroll: boolean,
): Step {
  // A cell of Keras's takes and gives a list of states, even of one.
  const isKeras = (cell as unknown) instanceof SteppingCell;
  if (!(isKeras || cell instanceof RNNCell))
    throw new InvalidArgumentError(
      `rnn: the cell must be one of nn.rnnCell's, such as a GRUCell, but is ${describe(cell)}`,
    );
  if (rankOf(x) < 3)
    throw new InvalidArgumentError(
      `rnn: the inputs need axes for the batch, the steps and the features, but have shape ${shapeText(x.shape)}`,
    );
  return variableScope(scope, () => {
    const start = first
      ? mapNest(first, (part) => convertFloat(part as Tensor))
      : (isKeras ? RNNCell.prototype : cell).zeroState.call(cell, sizeOf(x, 0), x.dtype);
    let like = start;
    const stepper: Stepper = {
      project: (inputs) => inputs,
      step(inputs, parts) {
        const [output, next] = cell(inputs, (isKeras ? parts : packNest(start, parts)) as State);
        if (!isKeras) like = next;
        return [output, flattenNest(next) as Tensor[]];
      },
    };
    const mask = lengths === undefined ? null : sequenceMask(lengths, sizeOf(x, 1));
    const settings = { returnSequences: true, goBackwards: false, unroll, zeroOutputForMask: true };
    const [outputs, last] = runSteps(stepper, x, mask, flattenNest(start) as Tensor[], settings);
    return [outputs, packNest(like, last) as State];
  });
}

function runBothWays(
  [forward, backward]: [RNNCell, RNNCell],
  x: Tensor,
  lengths: TensorLike | undefined,
  firsts: (State | undefined)[],
  scope: Scope,
  unroll: boolean,
): [outputs: [Tensor, Tensor], states: [State, State]] {
  const reversed = (y: Tensor): Tensor =>
    lengths === undefined ? reverse(y, [1]) : reverseSequence(y, lengths, 1, 0);
  return variableScope(scope, () => {
    const [ahead, lastAhead] = run(forward, x, lengths, firsts[0], 'fw', unroll);
    const [back, lastBack] = run(backward, reversed(x), lengths, firsts[1], 'bw', unroll);
    return [
      [ahead, reversed(back)],
      [lastAhead, lastBack],
    ];
  });
}

function stacked(inputs: readonly TensorLike[]): Tensor {
  if (Array.isArray(inputs) && inputs.length) return convertFloat(stack(inputs, 1));
  throw new InvalidArgumentError(
    `rnn: the inputs must be an array with a tensor for each step, as from tf.unstack, but are ${describe(inputs)}`,
  );
}

/**
 * The outputs of a cell at every step of `[batch, steps, features]`, and its last state. Past a sequence's length
 * the outputs are zero and the state stays. The dtype is the inputs'; `parallelIterations` and `swapMemory` are ignored.
 * @example
 * const { rnnCell, dynamicRnn } = tf.compat.v1.nn;
 * const [outputs, state] = dynamicRnn(new rnnCell.GRUCell(4), tf.ones([2, 5, 3]), { sequenceLength: [5, 2] });
 * outputs.shape;
 */
export const dynamicRnn = api(
  'dynamicRnn(cell, inputs, sequenceLength?, initialState?, dtype?, parallelIterations?, swapMemory?, timeMajor?, scope?)',
  (
    cell: RNNCell,
    inputs: TensorLike,
    lengths?: TensorLike,
    first?: State,
    _dtype?: DType,
    _parallel?: number,
    _swap?: boolean,
    timeMajor?: boolean,
    scope: Scope = 'rnn',
  ): Step => {
    const [outputs, last] = run(cell, swapped(convertFloat(inputs), timeMajor), lengths, first, scope, false);
    return [swapped(outputs, timeMajor), last];
  },
);

/** As `dynamicRnn`, from and to an array with a tensor for each step. */
export const staticRnn = api(
  'staticRnn(cell, inputs, initialState?, dtype?, sequenceLength?, scope?)',
  (
    cell: RNNCell,
    inputs: readonly TensorLike[],
    first?: State,
    _dtype?: DType,
    lengths?: TensorLike,
    scope: Scope = 'rnn',
  ): [outputs: Tensor[], state: State] => {
    const [outputs, last] = run(cell, stacked(inputs), lengths, first, scope, true);
    return [unstack(outputs, inputs.length, 1), last];
  },
);

/** Runs one cell forwards and another backwards. It gives the pair of their outputs, and the pair of their states. */
export const bidirectionalDynamicRnn = api(
  'bidirectionalDynamicRnn(cellFw, cellBw, inputs, sequenceLength?, initialStateFw?, initialStateBw?, dtype?, parallelIterations?, swapMemory?, timeMajor?, scope?)',
  (
    forward: RNNCell,
    backward: RNNCell,
    inputs: TensorLike,
    lengths?: TensorLike,
    firstFw?: State,
    firstBw?: State,
    _dtype?: DType,
    _parallel?: number,
    _swap?: boolean,
    timeMajor?: boolean,
    scope: Scope = 'bidirectional_rnn',
  ): [outputs: Tensor[], states: State[]] => {
    const x = swapped(convertFloat(inputs), timeMajor);
    const [outputs, states] = runBothWays([forward, backward], x, lengths, [firstFw, firstBw], scope, false);
    return [outputs.map((each) => swapped(each, timeMajor)), states];
  },
);

/** Runs two cells both ways along an array of steps. It gives their joined outputs at each step, and then each one's state. */
export const staticBidirectionalRnn = api(
  'staticBidirectionalRnn(cellFw, cellBw, inputs, initialStateFw?, initialStateBw?, dtype?, sequenceLength?, scope?)',
  (
    forward: RNNCell,
    backward: RNNCell,
    inputs: readonly TensorLike[],
    firstFw?: State,
    firstBw?: State,
    _dtype?: DType,
    lengths?: TensorLike,
    scope: Scope = 'bidirectional_rnn',
  ): [outputs: Tensor[], forward: State, backward: State] => {
    const [outputs, states] = runBothWays(
      [forward, backward],
      stacked(inputs),
      lengths,
      [firstFw, firstBw],
      scope,
      true,
    );
    return [unstack(concat(outputs, 2), inputs.length, 1), ...states];
  },
);
