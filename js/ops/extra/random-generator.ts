// tf.random.Generator: a stream of random numbers whose state is a variable.
import { describe } from '../../base/describe.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { onReset } from '../../base/reset.js';
import { convert } from '../../runtime/convert.js';
import { within } from '../../runtime/context.js';
import { named, op } from '../../runtime/dispatch.js';
import { Variable } from '../../runtime/variable.js';
import { CallSignature, keywordMethods, keywords } from '../../tensor/keywords.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { libraryFunction, withTemporaries } from '../../tensor/ownership.js';
import { makeVariable } from '../variables.js';
import {
  drawNormal,
  drawUniform,
  PHILOX,
  requirePhilox,
  type RandomAlgorithm,
  type Stream,
} from './stateless-random.js';

type Whole = number | bigint;
type GeneratorSeed = Whole | readonly Whole[];
type Keywords<Names extends string> = Partial<Record<Names, TensorLike | null>> & {
  dtype?: DType;
  name?: string;
};
type Mean = TensorLike | Keywords<'mean' | 'stddev'>;

const STATE_LENGTH = 3;
const CONSTRUCTOR = new CallSignature('Generator(copyFrom?, state?, alg?)');

/** One number is cut into words, the lowest first. An array is padded with zeros in front. */
function stateOf(seed: unknown): BigInt64Array {
  const given: unknown[] = Array.isArray(seed) ? seed.slice(0, STATE_LENGTH) : [seed];
  if (!given.every((word) => typeof word === 'bigint' || Number.isInteger(word)))
    throw new InvalidArgumentError(
      `Generator: a seed is a whole number or an array of them, not ${describe(seed)}`,
    );
  const state = new BigInt64Array(STATE_LENGTH);
  if (!Array.isArray(seed)) return state.map((_, i) => BigInt(seed as Whole) >> BigInt(64 * i));
  state.set((given as Whole[]).map(BigInt), STATE_LENGTH - given.length);
  return state;
}

const asState = (state: TensorLike): Tensor => convert(state, { dtype: 'int64' });

/**
 * A stream of random numbers of its own. It goes on from call to call, in a `tf.function` too.
 * @example
 * tf.random.Generator.fromSeed(1).normal([2, 3]);
 */
export class Generator {
  /** The two words of the counter, and the key. */
  readonly state: Variable;
  /** Philox's number. */
  readonly algorithm = PHILOX;

  /** @internal What a checkpoint saves of it, under TensorFlow's name. */
  trackedChildren(): [string, Variable][] {
    return [['_state_var', this.state]];
  }

  constructor(
    copyFrom: Generator | { copyFrom?: Generator; state?: TensorLike; alg?: RandomAlgorithm | undefined },
  );
  constructor(...args: unknown[]) {
    const [copyFrom, given, alg] = CONSTRUCTOR.bind(args) as [Generator?, TensorLike?, RandomAlgorithm?];
    requirePhilox(alg);
    const state = copyFrom?.state ?? given;
    if (state === undefined)
      throw new InvalidArgumentError(
        'Generator: give a state or another generator, or use Generator.fromSeed',
      );
    const initial = state instanceof Operand ? state : libraryFunction(() => asState(state));
    const options = { name: 'StateVar', trainable: false, dtype: 'int64', shape: [STATE_LENGTH] } as const;
    this.state = given instanceof Variable ? given : makeVariable(initial, options);
  }

  /** A generator whose numbers depend only on the seed. */
  static readonly fromSeed = keywords(
    'fromSeed(seed, alg?)',
    (seed: GeneratorSeed, alg?: RandomAlgorithm): Generator => new Generator({ state: stateOf(seed), alg }),
  );

  /** A generator that goes on from a `state`. */
  static readonly fromState = keywords(
    'fromState(state, alg?)',
    (state: TensorLike, alg?: RandomAlgorithm): Generator => new Generator({ state, alg }),
  );

  /** A generator that differs each time. */
  static readonly fromNonDeterministicState = keywords(
    'fromNonDeterministicState(alg?)',
    (alg?: RandomAlgorithm): Generator =>
      new Generator({ state: crypto.getRandomValues(new BigInt64Array(STATE_LENGTH)), alg }),
  );

  /** The last word of the state. */
  get key(): Tensor {
    return this.state.at(-1);
  }

  /** Goes on from another state. */
  reset(state: TensorLike): void {
    this.state.assign(state);
  }

  /** Starts again as `fromSeed` does. */
  resetFromSeed(seed: GeneratorSeed): void {
    this.reset(stateOf(seed));
  }

  /** Advances as a draw of `delta` numbers would, and gives the state from before. */
  skip(delta: TensorLike): Tensor {
    return withTemporaries(() =>
      op('RngReadAndSkip', [this.state, PHILOX, op('Cast', [delta], { DstT: 'uint64' })]),
    );
  }

  #drawn(name: string | undefined, defaultName: string, draw: (stream: Stream) => Tensor): Tensor {
    const stream: Stream = (shape) => {
      const words = op('Bitcast', [this.skip(op('Prod', [shape, 0]))], { type: 'uint64' });
      return [words.at('2:'), words.at(':2')];
    };
    return withTemporaries(() => named(name, defaultName, () => draw(stream)));
  }

  /** Normally distributed numbers. */
  normal(shape: TensorLike, mean?: Mean, stddev?: TensorLike, dtype?: DType, name?: string): Tensor;
  normal(shape: TensorLike, mean?: TensorLike, stddev?: TensorLike, dtype?: DType, name?: string): Tensor {
    return this.#drawn(name ?? undefined, 'stateful_normal', (stream) =>
      drawNormal('RandomNormal', stream, shape, mean ?? 0, stddev ?? 1, dtype ?? 'float32'),
    );
  }

  /** Normally distributed numbers within two standard deviations of the mean. */
  truncatedNormal(shape: TensorLike, mean?: Mean, stddev?: TensorLike, dtype?: DType, name?: string): Tensor;
  truncatedNormal(
    shape: TensorLike,
    mean?: TensorLike,
    stddev?: TensorLike,
    dtype?: DType,
    name?: string,
  ): Tensor {
    return this.#drawn(name ?? undefined, 'truncated_normal', (stream) =>
      drawNormal('TruncatedNormal', stream, shape, mean ?? 0, stddev ?? 1, dtype ?? 'float32'),
    );
  }

  /** Numbers from `minval` up to, but not including, `maxval`. */
  uniform(
    shape: TensorLike,
    minval?: TensorLike | Keywords<'minval' | 'maxval'>,
    maxval?: TensorLike,
    dtype?: DType,
    name?: string,
  ): Tensor;
  uniform(shape: TensorLike, minval?: TensorLike, maxval?: TensorLike, dtype?: DType, name?: string): Tensor {
    return this.#drawn(name ?? undefined, 'stateful_uniform', (stream) =>
      drawUniform(stream, shape, minval ?? undefined, maxval ?? undefined, dtype ?? 'float32'),
    );
  }

  /** Integers with any value of their dtype. */
  uniformFullInt(shape: TensorLike, dtype?: DType | Keywords<never>, name?: string): Tensor;
  uniformFullInt(shape: TensorLike, dtype?: DType, name?: string): Tensor {
    return this.uniform(shape, undefined, undefined, dtype ?? 'uint64', name);
  }

  /** Seeds for the stateless ops, one in each column. */
  makeSeeds(count: number = 1): Tensor {
    return withTemporaries(() => {
      const keys = this.uniformFullInt([count], 'int64');
      return op('Pack', [[keys, op('ZerosLike', [keys])]]);
    });
  }

  /** New generators, independent of this one and of each other. */
  split(count: number = 1): Generator[] {
    return withTemporaries(() => {
      const keys = this.uniformFullInt([count], 'int64');
      return Array.from({ length: count }, (_, i) => new Generator({ state: asState([0, 0, keys.at(i)]) }));
    });
  }
}

keywordMethods(
  Generator,
  'reset(state)',
  'resetFromSeed(seed)',
  'skip(delta)',
  'normal(shape, mean?, stddev?, dtype?, name?)',
  'truncatedNormal(shape, mean?, stddev?, dtype?, name?)',
  'uniform(shape, minval?, maxval?, dtype?, name?)',
  'uniformFullInt(shape, dtype?, name?)',
  'makeSeeds(count?)',
  'split(count?)',
);

let globalGenerator: Generator | undefined;

onReset(() => {
  globalGenerator = undefined;
});

/**
 * The generator that a program shares. Unless one was set, it differs from run to run.
 * @example
 * tf.random.getGlobalGenerator().normal([2]).shape;
 */
export const getGlobalGenerator = keywords(
  'getGlobalGenerator()',
  (): Generator => (globalGenerator ??= within(null, () => Generator.fromNonDeterministicState())),
);

/**
 * Replaces the generator that `getGlobalGenerator` gives.
 * @example
 * tf.random.setGlobalGenerator(tf.random.Generator.fromSeed(1));
 */
export const setGlobalGenerator = keywords('setGlobalGenerator(generator)', (generator: Generator): void => {
  globalGenerator = generator;
});
