// The small functions of `tf.compat.v1.nn` that version 2 dropped or spells differently.
import { embeddingLookupSparse as lookUpBags } from '../../ops/sparse-extra/compute.js';
import { api } from '../../runtime/api.js';
import { named, op } from '../../runtime/dispatch.js';
import type { TensorLike } from '../../tensor/operand.js';
import { wholeTable } from '../../ops/embedding.js';
import type { SparseLike } from '../../ops/composite/sparse-tensor.js';

/** `x @ weights + biases`. */
export const xwPlusB = api(
  'xwPlusB(x, weights, biases, name?)',
  (x: TensorLike, weights: TensorLike, biases: TensorLike, name?: string) =>
    named(name, 'xw_plus_b', (scope) =>
      op('BiasAdd', [op('MatMul', [x, weights]), biases], undefined, scope),
    ),
);

/** As `tf.nn.embeddingLookupSparse`, but by default rows are interleaved across the shards ('mod'). */
export const embeddingLookupSparse = api(
  'embeddingLookupSparse(params, spIds, spWeights?, partitionStrategy?, name?, combiner?, maxNorm?)',
  (
    params: TensorLike,
    spIds: SparseLike,
    spWeights?: SparseLike,
    strategy: string = 'mod',
    name?: string,
    combiner?: 'sum' | 'mean' | 'sqrtn',
    maxNorm?: TensorLike,
  ) => lookUpBags(wholeTable(params, strategy), spIds, spWeights, combiner, maxNorm, name),
);
