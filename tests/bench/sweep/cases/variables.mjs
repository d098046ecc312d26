// An input that the op declares as a variable is made one.
import { fixed, positive, real, uniform } from '../inputs.mjs';
import { rows } from './row.mjs';

const slots = (n, count) => Array(count).fill(positive([n]));
const scalars = (...values) => values.map((value) => fixed(value));
const ADAM = scalars(0.9, 0.999, 0.001, 0.9, 0.999, 1e-7);
const RMS_PROP = scalars(0.001, 0.9, 0.5, 1e-7);

export default [
  rows('AssignVariableOp AssignAddVariableOp AssignSubVariableOp', '', (n) => [real([n]), real([n])]),
  rows('ReadVariableOp', '', (n) => [real([n])], { target: null }),
  rows('ResourceApplyGradientDescent', '', (n) => [real([n]), fixed(0.01), real([n])]),
  rows('ResourceApplyMomentum ResourceApplyKerasMomentum', '', (n) => [
    ...slots(n, 2),
    fixed(0.01),
    real([n]),
    fixed(0.9),
  ]),
  rows('ResourceApplyAdam', '', (n) => [...slots(n, 3), ...ADAM, real([n])]),
  rows('ResourceApplyAdamWithAmsgrad', '', (n) => [...slots(n, 4), ...ADAM, real([n])]),
  rows('ResourceApplyRMSProp', '', (n) => [...slots(n, 3), ...RMS_PROP, real([n])]),
  rows('ResourceApplyCenteredRMSProp', '', (n) => [
    real([n]),
    uniform([n], 0, 1),
    ...slots(n, 2),
    ...RMS_PROP,
    real([n]),
  ]),
];
