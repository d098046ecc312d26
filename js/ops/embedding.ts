// Rows of a table, which may be kept in shards.
import { describe } from '../base/describe.js';
import { InvalidArgumentError } from '../base/errors.js';
import { api } from '../runtime/api.js';
import { convert } from '../runtime/convert.js';
import { named, op } from '../runtime/dispatch.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { range } from './array/creation.js';
import { knownRank, sizeAlong } from './array/shape.js';
import { clipByNorm } from './normalization.js';

/** One table from its shards, which hold contiguous ranges of its rows ('div') or interleaved rows ('mod'). */
export function wholeTable(params: TensorLike, strategy: string): TensorLike {
  if (strategy !== 'div' && strategy !== 'mod') {
    throw new InvalidArgumentError(
      `embeddingLookup: partitionStrategy is ${describe(strategy)} but must be 'mod' or 'div'`,
    );
  }
  if (!Array.isArray(params) || !(params[0] instanceof Operand)) return params;
  const shards = (params as TensorLike[]).map((shard) => convert(shard));
  if (shards.length === 1) return shards[0] as Tensor;
  if (strategy === 'div') return op('ConcatV2', [shards, 0]);
  const rows = shards.map((shard, i) =>
    op('AddV2', [op('Mul', [range(sizeAlong(shard, 0)), shards.length]), i]),
  );
  return op('DynamicStitch', [rows, shards]);
}

export function lookUp(
  table: () => TensorLike,
  ids: TensorLike,
  maxNorm?: TensorLike,
  name?: string,
): Tensor {
  return named(name, 'embedding_lookup', (scope) => {
    const params = convert(table(), { name: 'params' });
    const rows = op('GatherV2', [params, convert(ids, { name: 'ids' }), 0], undefined, scope);
    if (maxNorm === undefined) return op('Identity', [rows]);
    const axes = Array.from({ length: knownRank(params, 'embeddingLookup', 'params') - 1 }, (_, i) => -1 - i);
    return op('Identity', [clipByNorm(rows, maxNorm, axes)]);
  });
}

/**
 * The rows of a table at `ids`, each scaled down to `maxNorm` if that is given. An array of tensors is a table
 * in shards.
 * @example
 * tf.nn.embeddingLookup(tf.eye(4), [[3, 0]]);
 */
export const embeddingLookup = api(
  'embeddingLookup(params, ids, maxNorm?, name?)',
  (params: TensorLike, ids: TensorLike, maxNorm?: TensorLike, name?: string) =>
    lookUp(() => wholeTable(params, 'div'), ids, maxNorm, name),
);
