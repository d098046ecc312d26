// Version 1's forms of name scopes, gradients and control flow.
import { api } from '../runtime/api.js';
import type { Unconnected } from '../autodiff/differentiate.js';
import { CallSignature, keywords, labelled } from '../tensor/keywords.js';
import type { Nest } from '../base/nest.js';
import type { Operand, TensorLike } from '../tensor/operand.js';
import { gradients, nameScope } from '../ops/graph-control.js';
import {
  choose,
  LOOP,
  whileLoop,
  type Cond,
  type LoopOptions,
  type Step,
  type WhileLoop,
} from '../control/flow.js';

const NAME_SCOPE = new CallSignature('nameScope(name?, defaultName?, values?)');

/** As `tf.nameScope`, with a name to use when `name` is null. */
export const nameScopeV1 = labelled(
  <R>(
    ...args: [
      name: string | null,
      ...rest: (string | null | { defaultName?: string } | readonly unknown[])[],
      body: (scope: string) => R,
    ]
  ): R => {
    const body = args.pop() as (scope: string) => R;
    const [name, defaultName = null] = NAME_SCOPE.bind(args) as (string | undefined)[];
    return nameScope(name ?? defaultName, body);
  },
  NAME_SCOPE.text,
);

/** As `tf.gradients`, with version 1's order of parameters. */
export const gradientsV1 = api(
  'gradients(ys, xs, gradYs?, name?, colocateGradientsWithOps?, gateGradients?, aggregationMethod?, stopGradients?, unconnectedGradients?)',
  (
    ys: Nest<Operand>,
    xs: Nest<Operand>,
    gradYs?: Nest<TensorLike | null>,
    name?: string,
    _colocate?: boolean,
    _gate?: boolean,
    _aggregation?: unknown,
    stopGradients?: Nest<Operand>,
    unconnectedGradients?: Unconnected,
  ) => gradients(ys, xs, { gradYs, name, stopGradients, unconnectedGradients }),
);

const unwrapped = (result: unknown): unknown =>
  Array.isArray(result) && result.length === 1 ? result[0] : result;

/** As `tf.cond`, but unless `strict` is set a one-element array of results is unwrapped. */
export const condV1 = keywords(
  'cond(pred, trueFn, falseFn, strict?, name?)',
  (pred: TensorLike, trueFn: () => unknown, falseFn: () => unknown, strict?: boolean, name?: string) => {
    const result = choose(pred, trueFn, falseFn, name);
    return strict ? result : unwrapped(result);
  },
) as Cond<{ strict?: boolean; name?: string }>;

/** As `tf.whileLoop`, but unless `returnSameStructure` is set a single loop variable is returned without its array. */
export const whileLoopV1 = keywords(
  `${LOOP}, name?, maximumIterations?, returnSameStructure?)`,
  (
    test: Step,
    body: Step,
    loopVars: unknown,
    shapeInvariants?: unknown[],
    _parallel?: number,
    backProp?: boolean,
    _swap?: boolean,
    name?: string,
    maximumIterations?: TensorLike,
    keepsStructure?: boolean,
  ) => {
    const results: unknown = Reflect.apply(whileLoop, null, [
      test,
      body,
      loopVars,
      { shapeInvariants, backProp, name, maximumIterations },
    ]);
    return keepsStructure ? results : unwrapped(results);
  },
) as WhileLoop<LoopOptions & { returnSameStructure?: boolean }>;
