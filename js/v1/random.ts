// Version 1's forms of the random ops.
import { api } from '../runtime/api.js';
import { named } from '../runtime/dispatch.js';
import type { DType } from '../base/dtypes.js';
import type { TensorLike } from '../tensor/operand.js';
import type { Seed } from '../runtime/seeds.js';
import { drawClasses } from '../ops/random.js';

/** Version 1's name for `tf.random.categorical`. */
export const multinomial = api(
  'multinomial(logits, numSamples, seed?, name?, outputDtype?)',
  (logits: TensorLike, numSamples: TensorLike, seed?: Seed, name?: string, outputDtype?: DType) =>
    named(name, 'multinomial', () => drawClasses(logits, numSamples, outputDtype, seed)),
);
