// Runs the usual cells along whole sequences as one op, Recurrence (src/ops/extra/recurrence).
import type { DType } from '../../../base/dtypes.js';
import { onReset } from '../../../base/reset.js';
import { Body, makeFunction } from '../../../control/body.js';
import { scan } from '../../../control/extra/functional.js';
import type { Handle } from '../../../memory/handle.js';
import { zeros } from '../../../ops/array/creation.js';
import { stack, unstack } from '../../../ops/array/join.js';
import { where } from '../../../ops/array/mask.js';
import { within } from '../../../runtime/context.js';
import { opAll } from '../../../runtime/dispatch.js';
import { unobserved } from '../../../runtime/observer.js';
import type { Tensor } from '../../../tensor/operand.js';
import type { KnownCell, Projection } from './cell.js';

type Optional = Tensor | undefined;
type Weights = [kernel: Tensor, bias: Optional];
type Inputs = [
  mask: Optional,
  inputDropout: Optional,
  stateDropout: Optional,
  sequences: Tensor,
  ...Weights,
  ...Weights,
  ...first: Tensor[],
];

const dtypeOfInput = (position: number): DType => (position ? 'float32' : 'bool');

function resultsStepByStep(known: KnownCell, inputs: Inputs): Tensor[] {
  const [mask, inputDropout, stateDropout, sequences, kernel, bias, stateKernel, stateBias, ...first] =
    inputs;
  const masksIn = (dropout: Optional, like: Projection): Tensor[] =>
    dropout ? unstack(dropout, like.masks.length) : [];
  const stepper = known.stepperWith([
    { kernel, bias, masks: masksIn(inputDropout, known.projections[0]) },
    { kernel: stateKernel, bias: stateBias, masks: masksIn(stateDropout, known.projections[1]) },
  ]);
  function advance(before: Tensor[], [projected, isKept]: Tensor[]): Tensor[] {
    const after = stepper.step(projected as Tensor, before)[1] as Tensor[];
    return isKept ? after.map((state, i) => where(isKept, state, before[i] as Tensor)) : after;
  }
  const states = scan(advance, [stepper.project(sequences), ...(mask ? [mask] : [])], first);
  return [...states.map((all) => all.at(-1)), states[0] as Tensor];
}

/** One for each combination of options that has been used. Each takes any sizes. */
const plainForms = new Map<string, Handle>();

onReset(() => {
  for (const form of plainForms.values()) form.release();
  plainForms.clear();
});

/** The op as a function of TensorFlow's ops, for graph files and gradients of higher order. */
function plainForm(known: KnownCell, inputs: Inputs): Handle {
  const key = JSON.stringify([
    known.attrs,
    inputs.map(Boolean),
    known.projections.map(({ masks }) => masks.length),
  ]);
  let form = plainForms.get(key);
  if (form) return form;
  const body = new Body(null);
  try {
    form = unobserved(() => {
      const parameters = inputs.map((input, i) =>
        body.addParameter(dtypeOfInput(i), input ? (input.shape?.map(() => null) ?? null) : [0]),
      );
      const present = inputs.map((input, i) => input && parameters[i]) as Inputs;
      const results = within(body, () => resultsStepByStep(known, present));
      return makeFunction(body, known.attrs.cell, parameters, results);
    });
  } finally {
    body.dispose();
  }
  plainForms.set(key, form);
  return form;
}

/** The first state after every step, and the last states. The steps are on the first axis, in and out. */
export function recur(
  known: KnownCell,
  sequences: Tensor,
  mask: Optional,
  first: Tensor[],
): [outputs: Tensor, last: Tensor[]] {
  const [ofInput, ofState] = known.projections;
  const dropoutOf = ({ masks }: Projection): Optional => (masks.length ? stack(masks) : undefined);
  const inputs: Inputs = [
    mask,
    dropoutOf(ofInput),
    dropoutOf(ofState),
    sequences,
    ofInput.kernel,
    ofInput.bias,
    ofState.kernel,
    ofState.bias,
    ...first,
  ];
  const given = inputs.slice(0, -first.length).map((input, i) => input ?? zeros([0], dtypeOfInput(i)));
  const results = opAll('Recurrence', [...given, first], { ...known.attrs, f: plainForm(known, inputs) });
  return [results[first.length] as Tensor, results.slice(0, first.length)];
}
