// tf.cond and tf.whileLoop: JavaScript's own `if` and `while` in eager mode, and If and While in a graph.
import { runBody } from '../base/contexts.js';
import { isSignedInteger } from '../base/dtypes.js';
import { context, within } from '../runtime/context.js';
import { describe } from '../base/describe.js';
import { named, op } from '../runtime/dispatch.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Handle } from '../memory/handle.js';
import { keywords } from '../tensor/keywords.js';
import { isPlainObject } from '../base/nest.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { areCompatible, asPartialShape, shapeText, typeText, type PartialShape } from '../base/shape.js';
import { Body, flowOp, makeFunction } from './body.js';
import type { Traced } from './function.js';
import { asResult, mapParts, partsLike, partsOf, withParts } from './structure.js';
import { Spec } from './tensor-spec.js';

const identities = (tensors: Tensor[]): Tensor[] => tensors.map((tensor) => op('Identity', [tensor]));

function asCondition(owner: string, value: unknown): Tensor {
  const tensor = asResult(`${owner}: the condition`, value);
  if (tensor.shape?.some((size) => (size ?? 1) !== 1)) {
    throw new InvalidArgumentError(
      `${owner}: the condition must be one value, but has shape ${shapeText(tensor.shape)}. Reduce it with tf.reduceAll or tf.reduceAny`,
    );
  }
  // If and While would take any other array as true for not being empty.
  return tensor.ndim === 0 ? tensor : op('Reshape', [tensor, []]);
}

const holds = (owner: string, value: unknown): boolean =>
  typeof value === 'boolean' ? value : Boolean(asCondition(owner, value).numpy().item());

function requireFunctions(owner: string, callbacks: Record<string, unknown>): void {
  for (const [name, callback] of Object.entries(callbacks)) {
    if (typeof callback !== 'function')
      throw new InvalidArgumentError(
        `${owner}: ${name} must be a function, such as () => x, but is ${describe(callback)}`,
      );
  }
}

function requireOneDType(complaint: string, a: Tensor, b: Tensor): void {
  if (a.dtype === b.dtype) return;
  const reason = [a.dtype, b.dtype].includes('int32') ? 'int-for-float' : 'needs-cast';
  throw new InvalidArgumentError(`${complaint} ${a.dtype} and ${b.dtype}`, { reason });
}

type Finish = (body: Body, name: string, results: Operand[]) => Handle;

/** Lends `build` two bodies that take the same captures. The op that it adds keeps what it needs of them. */
function withBodies<R>(build: (first: Body, second: Body, captures: () => Tensor[], finish: Finish) => R): R {
  const bodies = [new Body(), new Body()] as const;
  const made: Handle[] = [];
  const captures = (): Tensor[] => [
    ...new Map(bodies.flatMap((body) => body.captures).map((x) => [x.pointer, x])).values(),
  ];
  // Making a function adds to its body's captures, so they are listed once.
  let listed: Tensor[] | undefined;
  const shared = (): Tensor[] => (listed ??= captures());
  const finish: Finish = (body, name, results) => {
    const handle = makeFunction(body, name, [...body.parameters, ...shared()], results);
    made.push(handle);
    return handle;
  };
  try {
    return build(...bodies, shared, finish);
  } finally {
    for (const handle of made) handle.release();
    for (const body of bodies) body.dispose();
  }
}

function buildIf(pred: Tensor, trueFn: () => unknown, falseFn: () => unknown, scope?: string): unknown {
  return withBodies((yes, no, captures, finish) => {
    const like = within(yes, () => runBody('cond', trueFn));
    const other = within(no, () => runBody('cond', falseFn));
    const parts = [
      partsOf(like),
      partsLike(like, other, 'cond: both branches must return the same structure'),
    ] as const;
    // A plain number takes the dtype that the other branch has there.
    const hints = parts[0].map((part, i) => {
      const pair = [part, parts[1][i]];
      const isFraction = pair.some((value) => typeof value === 'number' && !Number.isInteger(value));
      return pair.find((value) => value instanceof Operand)?.dtype ?? (isFraction ? 'float32' : undefined);
    });
    const resultsOf = (body: Body, values: unknown[]): Tensor[] =>
      within(body, () =>
        identities(values.map((value, i) => asResult("cond: a branch's result", value, hints[i]))),
      );
    const [ifTrue, ifFalse] = [resultsOf(yes, parts[0]), resultsOf(no, parts[1])];
    ifTrue.forEach((result, i) => {
      requireOneDType('cond: the branches return', result, ifFalse[i] as Tensor);
    });
    const functions = {
      then_branch: finish(yes, 'cond_true', ifTrue),
      else_branch: finish(no, 'cond_false', ifFalse),
    };
    return withParts(
      like,
      identities(flowOp(['StatelessIf', 'If'], [pred, captures()], [yes, no], functions, ifTrue, scope)),
    );
  });
}

export function choose(
  pred: TensorLike,
  trueFn: () => unknown,
  falseFn: () => unknown,
  name?: string,
): unknown {
  requireFunctions('cond', { trueFn, falseFn });
  if (!context.graph) return runBody('cond', holds('cond', pred) ? trueFn : falseFn);
  return named(name, 'cond', (scope) => buildIf(asCondition('cond', pred), trueFn, falseFn, scope));
}

export type Cond<Options> = <R>(
  pred: TensorLike,
  trueFn: () => R,
  falseFn: () => R,
  options?: Options,
) => Traced<R>;

/**
 * The result of `trueFn` if `pred` holds, and otherwise of `falseFn`. Only the chosen branch runs.
 * @example
 * const x = tf.constant(2);
 * tf.cond(tf.less(x, 5), () => x.mul(10), () => x);
 */
export const cond = keywords('cond(pred, trueFn, falseFn, name?)', choose) as Cond<
  string | { name?: string }
>;

export type Step = (...values: unknown[]) => unknown;

/** The next value of each part of `values`. With one loop variable, the body may return it bare. */
function advance(body: Step, values: unknown[]): Tensor[] {
  const result = runBody('whileLoop', body, ...(mapParts(values, (part) => part) as unknown[]));
  const isListed =
    Array.isArray(result) && (!Array.isArray(values[0]) || (result.length === 1 && Array.isArray(result[0])));
  const listed = values.length === 1 && !isListed ? [result] : result;
  const before = partsOf(values) as Tensor[];
  return partsLike(values, listed, 'whileLoop: the body must return the structure of loopVars').map(
    (part, i) => asResult("whileLoop: the body's result", part, before[i]?.dtype),
  );
}

function loopNow(test: Step, body: Step, start: unknown[], limit: Tensor | undefined): unknown {
  let values = start;
  let left = limit ? Number(limit.numpy().item()) : Infinity;
  while (left-- > 0 && holds('whileLoop', runBody('whileLoop', test, ...values)))
    values = withParts(values, advance(body, values)) as unknown[];
  return values;
}

function invariantsOf(values: unknown, given: unknown): PartialShape[] {
  if (given === undefined) return (partsOf(values) as Tensor[]).map(({ shape }) => shape);
  if (values instanceof Operand) return [given instanceof Spec ? given.shape : asPartialShape(given)];
  if (!Array.isArray(values) && !isPlainObject(values))
    return (partsOf(values) as Tensor[]).map(({ shape }) => shape?.map(() => null) ?? null);
  if (!given || Object.keys(given).sort().join() !== Object.keys(values).sort().join())
    throw new InvalidArgumentError(
      `whileLoop: shapeInvariants needs a shape for each of loopVars, but has ${describe(given)}`,
    );
  return Object.entries(values).flatMap(([key, value]) =>
    invariantsOf(value, (given as Record<string, unknown>)[key]),
  );
}

function requireShape(value: Tensor, invariant: PartialShape, when: string): void {
  if (areCompatible(value.shape, invariant)) return;
  throw new InvalidArgumentError(
    `whileLoop: a loop variable must keep the shape ${shapeText(invariant)}, but has ${shapeText(value.shape)} ${when}. Pass shapeInvariants, with null for each size that changes`,
  );
}

function buildWhile(
  test: Step,
  step: Step,
  values: unknown[],
  shapes: PartialShape[],
  scope?: string,
): unknown[] {
  const start = partsOf(values) as Tensor[];
  return withBodies((condition, body, captures, finish) => {
    const enter = (graph: Body): unknown[] =>
      withParts(
        values,
        start.map((value, i) => {
          requireShape(value, shapes[i] ?? null, 'at the start');
          return graph.addParameter(value.dtype, shapes[i] ?? null, 'placeholder', value);
        }),
      ) as unknown[];
    const goesOn = within(condition, () =>
      identities([asCondition('whileLoop', runBody('whileLoop', test, ...enter(condition)))]),
    );
    const next = within(body, () =>
      advance(step, enter(body)).map((result, i) => {
        const shape = shapes[i] ?? null;
        requireOneDType(
          'whileLoop: before and after the body, a loop variable is',
          start[i] as Tensor,
          result,
        );
        requireShape(result, shape, 'after the body');
        const isSure =
          !shape ||
          (result.shape && shape.every((size, axis) => size === null || size === result.shape?.[axis]));
        return isSure ? op('Identity', [result]) : op('EnsureShape', [result], { shape });
      }),
    );
    const functions = {
      cond: finish(condition, 'while_cond', goesOn),
      body: finish(body, 'while_body', [...next, ...captures()]),
    };
    const results = flowOp(
      ['StatelessWhile', 'While'],
      [[...start, ...captures()]],
      [condition, body],
      functions,
      undefined,
      scope,
    );
    return withParts(values, identities(results.slice(0, start.length))) as unknown[];
  });
}

function loop(
  test: Step,
  body: Step,
  loopVars: unknown,
  invariants: unknown,
  maximum: TensorLike | undefined,
  name: string | undefined,
): unknown {
  requireFunctions('whileLoop', { cond: test, body });
  if (!Array.isArray(loopVars) || !loopVars.length)
    throw new InvalidArgumentError(
      `whileLoop: loopVars must be an array of one or more values, but is ${describe(loopVars)}`,
    );
  return named(name, 'while', (scope) => {
    const values = mapParts(loopVars, (part) => asResult('whileLoop: loopVars', part)) as unknown[];
    const limit = maximum === undefined ? maximum : asResult('whileLoop: maximumIterations', maximum);
    if (limit && (limit.ndim || !isSignedInteger(limit.dtype)))
      throw new InvalidArgumentError(
        `whileLoop: maximumIterations must be one integer, but is ${typeText(limit)}`,
      );
    if (!context.graph) return loopNow(test, body, values, limit);
    const shapes = invariantsOf(values, invariants);
    if (!limit) return buildWhile(test, body, values, shapes, scope);
    return buildWhile(
      (left, own) =>
        op('LogicalAnd', [
          op('Greater', [left as Tensor, 0]),
          asCondition('whileLoop', test(...(own as unknown[]))),
        ]),
      (left, own) => [op('Sub', [left as Tensor, 1]), withParts(own, advance(body, own as unknown[]))],
      [limit, values],
      [limit.shape, ...shapes],
      scope,
    )[1];
  });
}

export interface LoopOptions {
  /** A shape for each loop variable, with null for the sizes that change. */
  shapeInvariants?: readonly unknown[];
  maximumIterations?: TensorLike;
  /** False stops gradients at the results. */
  backProp?: boolean;
  parallelIterations?: number;
  swapMemory?: boolean;
  name?: string;
}

export type WhileLoop<Options> = <const V extends readonly unknown[]>(
  cond: (...values: Traced<V> & unknown[]) => TensorLike,
  body: (...values: Traced<V> & unknown[]) => unknown,
  loopVars: V,
  options?: Options,
) => Traced<V>;

export const LOOP =
  'whileLoop(cond, body, loopVars*, shapeInvariants?, parallelIterations?, backProp?, swapMemory?';

/**
 * Repeats `body` while `cond` is true, passing its results on as the next `loopVars`. Returns their final values.
 * @example
 * tf.whileLoop((i) => tf.less(i, 5), (i, sum) => [i.add(1), sum.add(i)], [0, 0]);
 */
export const whileLoop = keywords(
  `${LOOP}, maximumIterations?, name?)`,
  (
    test: Step,
    body: Step,
    loopVars: unknown,
    invariants?: unknown,
    _parallel?: number,
    backProp: boolean = true,
    _swap?: boolean,
    maximum?: TensorLike,
    name?: string,
  ) => {
    const results = loop(test, body, loopVars, invariants, maximum, name);
    return backProp ? results : mapParts(results, (part) => op('StopGradient', [part as Tensor]));
  },
) as WhileLoop<LoopOptions>;
