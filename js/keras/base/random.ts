// Keras's random numbers: each draw is a function of a seed, and a SeedGenerator gives a new seed each time.
import type { DType } from '../../base/dtypes.js';
import { onReset } from '../../base/reset.js';
import { op } from '../../runtime/dispatch.js';
import { twisterWords } from '../../runtime/python-random.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { convert } from '../../runtime/convert.js';
import type { PartialShape } from '../../base/shape.js';
import { initScope } from '../../control/body.js';
import { zerosLike } from '../../ops/array/creation.js';
import { where } from '../../ops/array/mask.js';
import { shape } from '../../ops/array/shape.js';
import { greaterEqual } from '../../ops/elementwise/logic.js';
import { makeVariable } from '../../ops/variables.js';
import { seedAttrs } from '../../runtime/seeds.js';
import type { Variable } from '../../runtime/variable.js';
import { CallSignature } from '../../tensor/keywords.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { refuseArgument } from './parameters.js';
import { sizeOf } from './sizes.js';

const SEED_COUNT = 1e9;
const GENERATOR = new CallSignature('SeedGenerator(seed?)');

let words: Iterator<number, never> | undefined;

onReset(() => {
  words = undefined;
});

/** Makes the seeds of later initializers and layers those that Keras draws after Python's `random.seed(seed)`. */
export function seedKeras(seed: number | bigint): void {
  words = twisterWords(BigInt(seed));
}

/** The seed of something that was given none: Python's `randint(1, 10 ** 9)`. */
export function defaultSeed(): number {
  if (!words) return 1 + Math.floor(Math.random() * SEED_COUNT);
  for (;;) {
    const drawn = words.next().value >>> 2;
    if (drawn < SEED_COUNT) return 1 + drawn;
  }
}

/**
 * Gives a new seed each time, from a variable, so that a traced function draws new numbers at each call.
 * @example
 * const seed = new tf.keras.random.SeedGenerator(1);
 * tf.keras.random.normal([2], { seed });
 */
export class SeedGenerator {
  /** The seed, and how many times it has been used. */
  readonly state: Variable;

  constructor(seed?: number | null | { seed?: number | null }) {
    const [first = defaultSeed()] = GENERATOR.bind([seed]);
    const options = { name: 'seed_generator_state', trainable: false };
    this.state = initScope(() => makeVariable(seedPair(first as number), options));
  }

  /** The next seed: two whole numbers. */
  next(): Tensor {
    // In a graph, using the result is what makes the assignment run.
    return withTemporaries(() => this.state.assignAdd([0, 1]).sub([0, 1]));
  }
}

function seedPair(seed: number): Int32Array {
  return Number.isInteger(seed) ? Int32Array.of(seed, 0) : refuseArgument('seed', 'a whole number', seed);
}

export type Distribution = 'RandomUniform' | 'RandomStandardNormal' | 'TruncatedNormal';

/** With no seed, the numbers come from TensorFlow's own stream. */
export function draw(
  distribution: Distribution,
  wanted: TensorLike,
  dtype: DType,
  seed?: number | SeedGenerator | null,
): Tensor {
  const sizes = convert(wanted, { hint: 'int32' });
  if (seed === undefined || seed === null)
    return op(distribution, [sizes], { dtype, ...seedAttrs(undefined) });
  const pair = seed instanceof SeedGenerator ? seed.next() : seedPair(seed);
  return op(`Stateless${distribution.replace('Standard', '')}`, [sizes, pair], { dtype });
}

/** Which elements of `x` dropout keeps. A null in `noiseShape` stands for the size of that axis. */
export function keptByDropout(
  x: Tensor,
  rate: number,
  noiseShape: PartialShape | undefined,
  seed?: number | SeedGenerator | null,
): Tensor {
  const sizes = noiseShape?.map((size, axis) => size ?? sizeOf(x, axis)) ?? shape(x);
  return greaterEqual(draw('RandomUniform', sizes, x.dtype, seed), rate);
}

/** Zeroes a share `rate` of the elements, and scales up the rest. */
export function dropout(
  x: Tensor,
  rate: number,
  noiseShape?: PartialShape,
  seed?: number | SeedGenerator | null,
): Tensor {
  if (!rate) return x;
  return rate === 1 ? zerosLike(x) : where(keptByDropout(x, rate, noiseShape, seed), x.div(1 - rate), 0);
}
