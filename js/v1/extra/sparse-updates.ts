// Given a sparse gradient, version 1's optimizers change only its rows, in the variable and in each slot. Adam alone
// changes every row.
import { IndexedSlices } from '../../autodiff/extra/indexed-slices.js';
import { gather } from '../../ops/array/gather.js';
import { rsqrt, square } from '../../ops/elementwise/unary.js';
import { controlDependencies, group } from '../../ops/graph-control.js';
import { unique } from '../../ops/ranking.js';
import { context } from '../../runtime/context.js';
import { op } from '../../runtime/dispatch.js';
import type { Operation } from '../../runtime/operation.js';
import type { Variable } from '../../runtime/variable.js';
import type { Operand, Tensor } from '../../tensor/operand.js';
import { sparseUpdates, type RuleV1 } from '../optimizer.js';

type Step = NonNullable<RuleV1['step']>;

// The fused ops take whole variables, so their arithmetic is repeated here for rows.
const momentumStep =
  (nesterov?: boolean): Step =>
  (inputs) => {
    const [weights, slot, rate, gradient, momentum] = inputs as [Tensor, Tensor, Tensor, Tensor, Tensor];
    const sum = slot.mul(momentum).add(gradient);
    return [weights.sub((nesterov ? gradient.add(sum.mul(momentum)) : sum).mul(rate)), sum];
  };

const rmsPropStep: Step = (inputs) => {
  // Only the centered form has a mean.
  const [weights, mean] = inputs.slice(0, -7) as [Tensor, Tensor?];
  const [squares, velocity, rate, decay] = inputs.slice(-7) as [Tensor, Tensor, Tensor, Tensor];
  const [momentum, epsilon, gradient] = inputs.slice(-3) as [Tensor, Tensor, Tensor];
  const follow = (average: Tensor, x: Tensor): Tensor => average.sub(x).mul(decay).add(x);
  const means = mean ? [follow(mean, gradient)] : [];
  const meanSquare = follow(squares, square(gradient));
  const variance = means[0] ? meanSquare.sub(square(means[0])) : meanSquare;
  const step = velocity.mul(momentum).add(gradient.mul(rate).mul(rsqrt(variance.add(epsilon))));
  return [weights.sub(step), ...means, meanSquare, step];
};

function updateRows(
  step: Step,
  gradient: IndexedSlices,
  state: Variable[],
  settings: Operand[],
): Operation | null {
  const [rows, places] = unique(gradient.indices);
  const sums = op('UnsortedSegmentSum', [gradient.values, places, op('Size', [rows])]);
  const next = step([
    ...state.map((part) => gather(part, rows)),
    ...settings.map((setting) => (setting === gradient ? sums : setting)),
  ]);
  const positions = op('ExpandDims', [rows, 1]);
  const written = controlDependencies(next, () =>
    state.map((part, i) => part.scatterNdUpdate(positions, next[i] as Tensor)),
  );
  return context.graph && group(written);
}

sparseUpdates.adapt = (rule, gradient) => {
  if (!(gradient instanceof IndexedSlices) || rule.type === 'Adam') return undefined;
  if (rule.type === 'GradientDescent')
    return (_type, [variable, rate]) => gradient.descend(variable as Variable, rate as Tensor);
  const step = rule.step ?? (rule.type === 'Momentum' ? momentumStep(rule.nesterov) : rmsPropStep);
  const count = 1 + Object.keys(rule.slots).length;
  return (_type, inputs) =>
    updateRows(step, gradient, inputs.slice(0, count) as Variable[], inputs.slice(count));
};
