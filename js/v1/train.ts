// `tf.compat.v1.train`, with the arithmetic and defaults of TensorFlow 1.14.
import { api } from '../runtime/api.js';
import { context, within } from '../runtime/context.js';
import { convertFloat } from '../runtime/convert.js';
import { getDefaultGraph } from '../runtime/default-graph.js';
import { named } from '../runtime/dispatch.js';
import type { Graph } from '../runtime/graph.js';
import { keywords } from '../tensor/keywords.js';
import type { Operand, TensorLike } from '../tensor/operand.js';
import type { Session } from '../runtime/session.js';
import type { Variable } from '../runtime/variable.js';
import { zeros } from '../ops/array/creation.js';
import { multiply, pow } from '../ops/elementwise/arithmetic.js';
import { floor } from '../ops/elementwise/unary.js';
import { nameScope } from '../ops/graph-control.js';
import { GraphKeys, makeVariable } from '../ops/variables.js';
import { settingAs, subclasser } from '../train/slots.js';
import { Optimizer, type Setting } from './optimizer.js';

export { Optimizer };

const optimizerClass = subclasser(Optimizer);

/**
 * Subtracts each gradient times the learning rate.
 * @example
 * const w = tf.Variable(1.5);
 * new tf.compat.v1.train.GradientDescentOptimizer(0.25).minimize(() => w.mul(w));
 * w.numpy();
 */
export const GradientDescentOptimizer = optimizerClass(
  'GradientDescentOptimizer(learningRate, useLocking?, name?)',
  (rate: Setting, _useLocking?: boolean, name?: string) => [
    { type: 'GradientDescent', slots: {}, settings: { learning_rate: rate, gradient: null } },
    name,
  ],
);

/**
 * Follows a decayed sum of the gradients.
 * @example
 * const w = tf.Variable(1.5);
 * new tf.compat.v1.train.MomentumOptimizer(0.1, 0.9).minimize(() => w.mul(w));
 * w.numpy();
 */
export const MomentumOptimizer = optimizerClass(
  'MomentumOptimizer(learningRate, momentum, useLocking?, name?, useNesterov?)',
  (rate: Setting, momentum: Setting, _useLocking?: boolean, name?: string, nesterov?: boolean) => [
    {
      type: 'Momentum',
      slots: { momentum: 0 },
      settings: { learning_rate: rate, gradient: null, momentum },
      nesterov,
    },
    name,
  ],
);

/**
 * Adam, with version 1's epsilon of 1e-8.
 * @example
 * const w = tf.Variable(1.5);
 * new tf.compat.v1.train.AdamOptimizer(0.1).minimize(() => w.mul(w));
 * w.numpy();
 */
export const AdamOptimizer = optimizerClass(
  'AdamOptimizer(learningRate?, beta1?, beta2?, epsilon?, useLocking?, name?)',
  (
    rate: Setting = 0.001,
    beta1: Setting = 0.9,
    beta2: Setting = 0.999,
    epsilon: Setting = 1e-8,
    _useLocking?: boolean,
    name?: string,
  ) => [
    {
      type: 'Adam',
      slots: { m: 0, v: 0 },
      settings: { learning_rate: rate, beta1, beta2, epsilon, gradient: null },
      powers: ['beta1', 'beta2'],
    },
    name,
  ],
);

/**
 * RMSProp whose mean square starts at one, as version 1's does.
 * @example
 * const w = tf.Variable(1.5);
 * new tf.compat.v1.train.RMSPropOptimizer(0.1).minimize(() => w.mul(w));
 * w.numpy();
 */
export const RMSPropOptimizer = optimizerClass(
  'RMSPropOptimizer(learningRate, decay?, momentum?, epsilon?, useLocking?, centered?, name?)',
  (
    rate: Setting,
    decay: Setting = 0.9,
    momentum: Setting = 0,
    epsilon: Setting = 1e-10,
    _useLocking?: boolean,
    centered?: boolean,
    name?: string,
  ) => [
    {
      type: centered ? 'CenteredRMSProp' : 'RMSProp',
      slots: { ...(centered && { mg: 0 }), rms: 1, momentum: 0 },
      settings: { learning_rate: rate, decay, momentum, epsilon, gradient: null },
    },
    name,
  ],
);

/**
 * The graph's step counter, or null if it has none.
 * @example
 * tf.compat.v1.train.getGlobalStep(new tf.Graph()); // null
 */
export const getGlobalStep = keywords(
  'getGlobalStep(graph?)',
  (graph: Graph = getDefaultGraph()) =>
    (graph.getCollection(GraphKeys.GLOBAL_STEP)[0] ?? null) as Variable | null,
);

/**
 * The graph's step counter, an int64 variable named `global_step` that is made on first use.
 * @example
 * new tf.Graph().asDefault(() => tf.compat.v1.train.getOrCreateGlobalStep());
 */
export const getOrCreateGlobalStep = keywords('getOrCreateGlobalStep(graph?)', (given?: Graph): Variable => {
  const graph = given ?? getDefaultGraph();
  let step = getGlobalStep(graph);
  if (step) return step;
  step = within(given ?? context.graph, () =>
    nameScope(null, () =>
      makeVariable(
        libraryFunction(() => zeros([], 'int64')),
        { name: 'global_step', trainable: false },
      ),
    ),
  );
  graph.addToCollection(GraphKeys.GLOBAL_STEP, step);
  return step;
});

/**
 * A step counter's value in a session, as a number.
 * @example
 * tf.compat.v1.train.globalStep(null, tf.Variable(7)); // 7
 */
export const globalStep = keywords(
  'globalStep(sess, globalStepTensor)',
  (sess: Session | undefined, step: Operand) =>
    Number((sess && 'graph' in step ? sess.run(step) : step.numpy()).data[0]),
);

/**
 * `learningRate * decayRate ** (globalStep / decaySteps)`; with `staircase`, the exponent is rounded down.
 * @example
 * tf.compat.v1.train.exponentialDecay(0.1, 200, 100, 0.5); // 0.025
 */
export const exponentialDecay = api(
  'exponentialDecay(learningRate, globalStep, decaySteps, decayRate, staircase?, name?)',
  (
    learningRate: TensorLike,
    step: TensorLike,
    steps: TensorLike,
    decay: TensorLike,
    staircase?: boolean,
    name?: string,
  ) =>
    named(name, 'ExponentialDecay', (scope) => {
      const rate = convertFloat(learningRate, 'learning_rate');
      const periods = settingAs(step, rate.dtype).div(settingAs(steps, rate.dtype));
      return multiply(rate, pow(settingAs(decay, rate.dtype), staircase ? floor(periods) : periods), scope);
    }),
);
export { Saver } from './saver.js';
import { libraryFunction } from '../tensor/ownership.js';
