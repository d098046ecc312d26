// The runs of parameters that recurrent layers and their cells share, each in Keras's order.
import { anything, count, flag, real, transient, type Parameter } from '../../base/parameters.js';
import { activationParameter } from '../../parts/activations.js';
import { constraints } from '../../parts/constraints.js';
import { initializers } from '../../parts/initializers.js';
import { regularizers } from '../../parts/regularizers.js';

/** Kept as it was given, for the cell's constructor to read. */
const deferred = <P extends Parameter>(inner: P): P => ({ ...inner, read: (given) => given });

export const UNITS = [count('units'), activationParameter('activation', 'tanh')] as const;

export const GATE_ACTIVATION = activationParameter('recurrentActivation', 'sigmoid');

export const FIRST_WEIGHTS = [
  flag('useBias', true),
  deferred(initializers.parameter('kernelInitializer', 'glorot_uniform')),
  deferred(initializers.parameter('recurrentInitializer', 'orthogonal')),
  deferred(initializers.parameter('biasInitializer', 'zeros')),
] as const;

export const UNIT_FORGET_BIAS = flag('unitForgetBias', true);

export const PENALTIES = [
  regularizers.parameter('kernelRegularizer'),
  regularizers.parameter('recurrentRegularizer'),
  regularizers.parameter('biasRegularizer'),
] as const;

export const LIMITS = [
  constraints.parameter('kernelConstraint'),
  constraints.parameter('recurrentConstraint'),
  constraints.parameter('biasConstraint'),
  real('dropout', 0, 0, 1),
  real('recurrentDropout', 0, 0, 1),
] as const;

export const RESET_AFTER = flag('resetAfter', true);

export const LOOP = [
  flag('returnSequences', false),
  flag('returnState', false),
  flag('goBackwards', false),
  flag('stateful', false),
  flag('unroll', false),
] as const;

/** These choose among Keras's kernels, and are ignored. */
export const USE_CUDNN = transient(anything<'useCudnn', 'auto' | boolean>('useCudnn', 'auto'));
export const IMPLEMENTATION = transient(anything<'implementation', number>('implementation', 2));
