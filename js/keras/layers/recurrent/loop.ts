// Runs a cell along sequences: as one op, step by step, or as a loop in the graph.
import { InvalidArgumentError } from '../../../base/errors.js';
import { flattenNest, mapNest } from '../../../base/nest.js';
import { areCompatible } from '../../../base/shape.js';
import { TensorArray } from '../../../control/extra/tensor-array.js';
import { whileLoop } from '../../../control/flow.js';
import { stack, unstack } from '../../../ops/array/join.js';
import { where } from '../../../ops/array/mask.js';
import { reverse } from '../../../ops/array/reorder.js';
import { expandDims, reshape } from '../../../ops/array/shape.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { less } from '../../../ops/elementwise/logic.js';
import { transpose } from '../../../ops/transpose.js';
import { context } from '../../../runtime/context.js';
import { op } from '../../../runtime/dispatch.js';
import { watching } from '../../../runtime/observer.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withTemporaries } from '../../../tensor/ownership.js';
import { rankOf, sizeOf, upTo } from '../../base/sizes.js';
import { tupleText } from '../../engine/keras-tensor.js';
import { isFindingShapes } from '../../engine/symbolic-call.js';
import type { KnownCell, States, Stepper, StepResult } from './cell.js';
import { recur } from './whole-sequences.js';

/** Up to this many steps are written out in a graph, where a plan can fuse them. */
const MOST_UNROLLED_STEPS = 128;
/** Up to this many are taken in ordinary ops for a debugger, which can then show each gate. */
const MOST_SHOWN_STEPS = 32;

export interface LoopSettings {
  returnSequences: boolean;
  goBackwards: boolean;
  unroll: boolean;
  zeroOutputForMask: boolean;
}

/** One step, from the input and perhaps the mask at that time. There is no output before the first. */
type Advance = (slices: Tensor[], output: Tensor | undefined, states: States) => StepResult;

const swapBatchAndTime = (x: Tensor): Tensor => transpose(x, [1, 0, ...upTo(rankOf(x)).slice(2)]);

/** A masked step leaves the states as they were, and repeats the last output or gives zeros. */
const advancing =
  (stepper: Stepper, zeroOutputForMask: boolean): Advance =>
  ([projected, mask], previous, states) => {
    const [output, next] = stepper.step(projected as Tensor, states);
    if (!mask) return [output, next];
    const choose = (fresh: Tensor, stale: Tensor | number): Tensor =>
      where(
        rankOf(fresh) === 2
          ? mask
          : reshape(
              mask,
              upTo(rankOf(fresh)).map((axis) => (axis ? 1 : -1)),
            ),
        fresh,
        stale,
      );
    const old = flattenNest(states) as Tensor[];
    return [
      choose(output, zeroOutputForMask ? 0 : (previous ?? 0)),
      mapNest(next, (state) => choose(state as Tensor, old.shift() as Tensor)) as States,
    ];
  };

function runUnrolled(advance: Advance, series: Tensor[], first: States, keepsAll: boolean): StepResult {
  // Slicing at each step would make the gradient quadratic in the length.
  const steps = series.map((x) => unstack(x, series[0]?.shape?.[0] as number));
  let states = first;
  const outputs: Tensor[] = [];
  for (const time of upTo(steps[0]?.length ?? 0)) {
    const slices = steps.map((each) => each[time] as Tensor);
    [outputs[time], states] = withTemporaries(() => advance(slices, outputs[time - 1], states));
  }
  return [keepsAll ? stack(outputs, 1) : (outputs.at(-1) as Tensor), states];
}

function runInLoop(advance: Advance, series: Tensor[], first: States, keepsAll: boolean): StepResult {
  const length = sizeOf(series[0] as Tensor, 0);
  const steps = series.map((x) => new TensorArray(x.dtype, length).unstack(x));
  const slicesAt = (time: Tensor | number): Tensor[] => steps.map((each) => each.read(time));
  // The first step comes before the loop, which has to know the output's shape.
  const [start, started] = advance(slicesAt(0), undefined, first);
  const outputs = keepsAll ? [new TensorArray(start.dtype, length).write(0, start)] : [];
  type Variables = [time: Tensor, output: Tensor, states: States, ...outputs: TensorArray[]];
  function step(...[time, previous, before, ...earlier]: Variables): Variables {
    const [output, after] = advance(slicesAt(time), previous, before);
    return [time.add(1), output, after, ...earlier.map((all) => all.write(time, output))];
  }
  const [, last, states, all] = whileLoop(
    (...[time]) => less(time, length),
    step as (...values: unknown[]) => unknown,
    [1, start, started as unknown, ...outputs],
  ) as unknown as Variables;
  return [all ? swapBatchAndTime(all.stack()) : last, states];
}

function runAsOneOp(
  known: KnownCell,
  [sequences, mask]: Tensor[],
  first: States,
  settings: LoopSettings,
): StepResult {
  const [outputs, last] = recur(known, castTo(sequences as Tensor, 'float32'), mask, first as Tensor[]);
  if (!mask) return [settings.returnSequences ? swapBatchAndTime(outputs) : (last[0] as Tensor), last];
  // A masked step has kept the last output as its state, unless no step has given one yet.
  const hasOutput = settings.zeroOutputForMask
    ? mask
    : castTo(op('Cumsum', [castTo(mask, 'int32'), 0]), 'bool');
  if (settings.returnSequences) return [swapBatchAndTime(where(hasOutput, outputs, 0)), last];
  return [where(hasOutput.at(-1), last[0] as Tensor, 0), last];
}

/** A mask with a column for each step. */
function stepMask(mask: Tensor, sequences: Tensor): Tensor {
  const isKept = castTo(rankOf(mask) === 2 ? expandDims(mask, -1) : mask, 'bool');
  if (areCompatible(isKept.shape, [...(sequences.shape ?? []).slice(0, 2), 1])) return isKept;
  throw new InvalidArgumentError(
    `its mask has shape ${tupleText(mask.shape)}, but needs one value for each sample and step of its input ${tupleText(sequences.shape)}`,
  );
}

/** The last output or all of them, and the last states. */
export function runSteps(
  stepper: Stepper,
  sequences: Tensor,
  mask: Tensor | null | undefined,
  states: States,
  settings: LoopSettings,
): StepResult {
  const { returnSequences, goBackwards, unroll, zeroOutputForMask } = settings;
  const length = sequences.shape?.[1] ?? Infinity;
  if (!length)
    throw new InvalidArgumentError(
      `its input ${tupleText(sequences.shape)} has no steps. Pad it to at least one`,
    );
  if (unroll && length === Infinity)
    throw new InvalidArgumentError(
      'unroll needs a known number of steps. State it in keras.Input, or leave unroll out',
    );
  const inOrder = (x: Tensor): Tensor => swapBatchAndTime(goBackwards ? reverse(x, [1]) : x);
  const [inputs, masks] = [inOrder(sequences), mask ? [inOrder(stepMask(mask, sequences))] : []];
  const showsSteps = unroll || (watching.observer && length <= MOST_SHOWN_STEPS);
  if (stepper.known && !showsSteps) return runAsOneOp(stepper.known, [inputs, ...masks], states, settings);
  const isUnrolled = !context.graph || (!isFindingShapes() && (unroll || length <= MOST_UNROLLED_STEPS));
  return (isUnrolled ? runUnrolled : runInLoop)(
    advancing(stepper, zeroOutputForMask),
    [stepper.project(inputs), ...masks],
    states,
    returnSequences,
  );
}
