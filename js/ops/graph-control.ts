// Names, ordering and gradients of the graph that is being built.
import { api } from '../runtime/api.js';
import { runInside, UNCHANGED, type Entered } from '../base/contexts.js';
import { context, within } from '../runtime/context.js';
import { describe } from '../base/describe.js';
import { sparseGradients, type Unconnected } from '../autodiff/differentiate.js';
import { named, opNode } from '../runtime/dispatch.js';
import { FailedPreconditionError, InvalidArgumentError } from '../base/errors.js';
import type { Graph } from '../runtime/graph.js';
import { jacobians } from '../autodiff/jacobian.js';
import { CallSignature, keywords } from '../tensor/keywords.js';
import { flattenNest, isPlainObject, type Nest } from '../base/nest.js';
import type { Operand, Tensor, TensorLike } from '../tensor/operand.js';
import type { Operation } from '../runtime/operation.js';

type ControlInputs = readonly (Operation | Operand)[] | null;

const NAME_SCOPE = new CallSignature('nameScope(name, body)');
const CONTROL_DEPENDENCIES = new CallSignature('controlDependencies(controlInputs, body)');

/**
 * Runs `body` with `name/` in front of the names of new ops. A name that is taken gets a suffix; one that ends in
 * a slash, as the scope given to `body` does, re-enters that scope.
 * @example
 * new tf.Graph().asDefault(() => tf.nameScope('outer', () => tf.constant(1, { name: 'c' }))).name; // 'outer/c:0'
 */
export function nameScope<R>(name: string | null | { name: string | null }, body: (scope: string) => R): R;
export function nameScope<R>(...args: unknown[]): R {
  const [name, body] = NAME_SCOPE.bindKeywords(args) as [string | null, (scope: string) => R];
  return runInside('nameScope', enterNameScope(name), body);
}

export function enterNameScope(name: string | null): Entered<string> {
  if (context.graph) return context.graph.enterNameScope(name);
  if (name !== null && (typeof name !== 'string' || !/^[\w./>-]*$/.test(name))) {
    throw new InvalidArgumentError(
      `nameScope: ${describe(name)} is not a valid name: use letters, digits and . _ - /`,
    );
  }
  const outer = context.eagerScope;
  context.eagerScope = !name || name.endsWith('/') ? (name ?? '') : `${outer}${name}/`;
  return {
    value: context.eagerScope,
    undo() {
      context.eagerScope = outer;
    },
  };
}

/**
 * The scope that new names get, without a trailing slash.
 * @example
 * tf.nameScope('outer', () => tf.nameScope('inner', tf.getCurrentNameScope));
 */
export function getCurrentNameScope(): string {
  return context.graph?.getNameScope() ?? context.eagerScope.slice(0, -1);
}

/**
 * Ops made in `body` run only after these have. Eager ops run in order anyway.
 * @example
 * const v1 = tf.compat.v1;
 * v1.disableV2Behavior();
 * const count = tf.Variable(0);
 * const counted = tf.controlDependencies([count.assignAdd(1)], () => tf.identity(count));
 * const sess = new v1.Session();
 * sess.run(count.initializer);
 * sess.run(counted);
 */
export function controlDependencies<R>(
  controlInputs: ControlInputs | { controlInputs: ControlInputs },
  body: () => R,
): R;
export function controlDependencies<R>(...args: unknown[]): R {
  const [inputs, body] = CONTROL_DEPENDENCIES.bindKeywords(args) as [ControlInputs, () => R];
  return runInside('controlDependencies', enterControlDependencies(inputs), body);
}

export function enterControlDependencies(inputs: readonly (Operation | Operand)[] | null): Entered {
  return context.graph?.enterControlDependencies(inputs) ?? UNCHANGED;
}

/** An op that does nothing. In eager mode it gives null. */
export const noOp = keywords('noOp(name?)', (name?: string) => opNode('NoOp', [], undefined, name));

/** The graph that the first of these belongs to, unless a function is being built. */
function graphOf(items: readonly unknown[], current: Graph): Graph {
  return current.buildingFunction
    ? current
    : ((items[0] as { graph?: Graph } | null | undefined)?.graph ?? current);
}

/**
 * One op that runs all of these. In eager mode they have run already, and it gives null.
 * @example
 * new tf.Graph().asDefault(() => tf.group(tf.constant(1), tf.constant(2)).name);
 */
export function group(...inputs: (Nest<Operation | Operand | null> | { name: string })[]): Operation | null {
  const last = inputs.at(-1);
  const name =
    isPlainObject(last) && typeof last.name === 'string'
      ? (inputs.pop() as { name: string }).name
      : 'group_deps';
  const members = flattenNest(inputs).filter((item) => item !== null) as Operation[];
  return (
    context.graph &&
    within(graphOf(members, context.graph), () => controlDependencies(members, () => noOp(name)))
  );
}

/**
 * Adds the ops that compute the gradient of the sum of `ys` for each of `xs`; null where there is no gradient.
 * @example
 * new tf.Graph().asDefault(() => {
 *   const x = tf.constant(1.5);
 *   return tf.gradients(x.mul(x), [x]);
 * });
 */
export const gradients = api(
  'gradients(ys, xs, gradYs?, name?, gateGradients?, aggregationMethod?, stopGradients?, unconnectedGradients?)',
  (
    targets: Nest<Operand>,
    sources: Nest<Operand>,
    seeds?: Nest<TensorLike | null>,
    name?: string,
    _gate?: boolean,
    _aggregation?: unknown,
    stops?: Nest<Operand>,
    unconnected?: Unconnected,
  ): (Tensor | null)[] => {
    const { graph } = context;
    if (!graph)
      throw new FailedPreconditionError(
        'gradients: this works only in graphs. In eager mode, use tf.GradientTape',
        { pythonClass: 'RuntimeError' },
      );
    if (!graph.buildingFunction)
      for (const item of flattenNest([targets, sources])) graph.asGraphElement(item);
    return named(name, 'gradients', () =>
      sparseGradients.differentiate(0, { owner: 'gradients', targets, sources, seeds, stops, unconnected }),
    );
  },
);

/**
 * Adds the ops that compute the second derivatives of the sum of `ys`, for each of `xs`.
 * @example
 * new tf.Graph().asDefault(() => {
 *   const x = tf.constant([1.5, 2]);
 *   return tf.hessians(x.mul(x), [x]);
 * });
 */
export const hessians = api(
  'hessians(ys, xs, name?)',
  (ys: Nest<Operand>, xs: Nest<Operand>, name?: string) =>
    named(name, 'hessians', () =>
      gradients(ys, xs, { unconnectedGradients: 'zero' }).flatMap((targets, i) =>
        jacobians(0, { owner: 'hessians', targets, sources: flattenNest(xs)[i], unconnected: 'zero' }, 0),
      ),
    ),
);

export const UnconnectedGradients = Object.freeze({ NONE: 'none', ZERO: 'zero' });
