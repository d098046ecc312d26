// Choosing among several branches, with `cond`.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { assert } from '../../ops/extra/assertions.js';
import { controlDependencies } from '../../ops/graph-control.js';
import { context } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { keywords } from '../../tensor/keywords.js';
import type { TensorLike } from '../../tensor/operand.js';
import { callUser, withTemporaries } from '../../tensor/ownership.js';
import { choose } from '../flow.js';
import type { Traced } from '../function.js';

type Branch<R = unknown> = () => R;

function pairsOf<K>(owner: string, given: unknown): [K, Branch][] {
  const pairs: unknown = given instanceof Map ? [...given] : given;
  const isPair = (pair: unknown): boolean => Array.isArray(pair) && typeof pair[1] === 'function';
  if (Array.isArray(pairs) && pairs.length && pairs.every(isPair)) return pairs as [K, Branch][];
  throw new InvalidArgumentError(
    `${owner}: each branch needs a function, such as () => x, but they are ${describe(given)}`,
  );
}

/** Runs the branch at `index`, which is in range. Halving keeps the nesting of a graph shallow. */
function branchAt(index: TensorLike, branches: Branch[], first = 0): unknown {
  if (branches.length === 1) return callUser(branches[0] as Branch);
  const half = branches.length >> 1;
  return choose(
    op('Less', [index, first + half]),
    () => branchAt(index, branches.slice(0, half), first),
    () => branchAt(index, branches.slice(half), first + half),
  );
}

/**
 * Runs the function of the first pair whose condition holds, or else `default`. Without one, the last pair's runs.
 * @example
 * const x = tf.constant(3);
 * tf.case([[tf.less(x, 0), () => tf.constant('negative')]], { default: () => tf.constant('not negative') });
 */
export const firstCase = keywords(
  'case(predFnPairs, default?, exclusive?, strict?, name?)',
  (given: unknown, otherwise?: Branch, exclusive?: boolean, strict?: boolean, name?: string) =>
    withTemporaries(() =>
      named(name, 'case', () => {
        const pairs = pairsOf<TensorLike>('case', given);
        const conditions = pairs.map(([condition]) =>
          op('Reshape', [convert(condition, { dtype: 'bool' }), []]),
        );
        const flags = op('Cast', [conditions], { DstT: 'int32' });
        const complaint = 'Input error: exclusive=True: more than 1 conditions evaluated as True:';
        const checks = exclusive
          ? [assert(op('LessEqual', [op('Sum', [flags, 0]), 1]), [complaint, conditions])]
          : [];
        const branches = [...pairs.map(([, branch]) => branch), ...(otherwise ? [otherwise] : [])];
        const result = controlDependencies(context.graph ? (checks as never) : [], () =>
          branchAt(op('ArgMax', [op('ConcatV2', [[flags, [1]], 0]), 0]), branches),
        );
        return !strict && Array.isArray(result) && result.length === 1 ? (result[0] as unknown) : result;
      }),
    ),
) as <R>(
  predFnPairs: Iterable<readonly [TensorLike, Branch<R>]>,
  otherwise?: Branch<R> | { default?: Branch<R>; exclusive?: boolean; strict?: boolean; name?: string },
) => Traced<R>;

/**
 * Runs the function at an index. For an index out of range, `default` runs, or else the last function.
 * @example
 * tf.switchCase(tf.constant(1), [() => tf.constant(17), () => tf.constant(31)]);
 */
export const switchCase = keywords(
  'switchCase(branchIndex, branchFns*, default?, name?)',
  (branchIndex: TensorLike, given: unknown, otherwise?: Branch, name?: string) =>
    withTemporaries(() =>
      named(name, 'switch_case', () => {
        const isPlain = isPlainObject(given) || (Array.isArray(given) && !Array.isArray(given[0]));
        const pairs = pairsOf<number>('switchCase', isPlain ? Object.entries(given) : given);
        const sorted = [...pairs].sort(([a], [b]) => a - b);
        if (sorted.some(([key], i) => String(key) !== String(i)))
          throw new InvalidArgumentError(
            `switchCase: the indices must count up from 0, but are ${sorted.map(([key]) => key).join(', ')}`,
          );
        const branches = [...sorted.map(([, branch]) => branch), ...(otherwise ? [otherwise] : [])];
        const index = convert(branchIndex, { dtype: 'int32' });
        return branchAt(op('SelectV2', [op('Less', [index, 0]), branches.length, index]), branches);
      }),
    ),
) as <R>(
  branchIndex: TensorLike,
  branchFns: readonly Branch<R>[] | Iterable<readonly [number, Branch<R>]> | Record<number, Branch<R>>,
  otherwise?: Branch<R> | { default?: Branch<R>; name?: string },
) => Traced<R>;
