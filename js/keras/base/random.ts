// Keras's random numbers: each draw is a function of a seed, and a SeedGenerator gives a new seed each time.
import type { DType } from '../../base/dtypes.js';
import { onReset } from '../../base/reset.js';
import { op } from '../../runtime/dispatch.js';
import { twisterWords } from '../../runtime/python-random.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { convert } from '../../runtime/convert.js';

const SEED_COUNT = 1e9;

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

export class SeedGenerator {
  constructor(readonly seed: number | null = null) {}
}

export type Distribution = 'RandomUniform' | 'RandomStandardNormal' | 'TruncatedNormal';

export const draw = (
  distribution: Distribution,
  shape: TensorLike,
  dtype: DType,
  _seed: number | SeedGenerator,
): Tensor => op(distribution, [convert(shape, { hint: 'int32' })], { dtype });
