// Small names at the top of `tf.compat.v1`.
import type { SparseLike } from '../../ops/composite/sparse-tensor.js';
import type { RaggedTensor } from '../../ops/composite/ragged-tensor.js';
import { notEqual } from '../../ops/elementwise/logic.js';
import { booleanMask } from '../../ops/ragged/functions.js';
import { concat } from '../../ops/sparse-extra/arrange.js';
import { splitRagged } from '../../ops/strings.js';
import { bytesSplit, regexReplace } from '../../ops/text/strings.js';
import { api } from '../../runtime/api.js';
import { getDefaultGraph } from '../../runtime/default-graph.js';
import { keywords } from '../../tensor/keywords.js';
import type { TensorLike } from '../../tensor/operand.js';

/** As `tf.sparse.concat`, with version 1's order of parameters. */
export const sparseConcat = api(
  'sparseConcat(axis, spInputs, name?, expandNonconcatDim?)',
  (axis: number, spInputs: readonly SparseLike[], name?: string, expand?: boolean) =>
    concat(axis, spInputs, expand, name),
);

/** A collection of the default graph itself, where `getCollection` gives a copy. */
export const getCollectionRef = keywords('getCollectionRef(key)', (key: string) =>
  getDefaultGraph().getCollectionRef(key),
);

/** Settings for a GPU, which are kept and change nothing. */
export class GPUOptions {
  [field: string]: unknown;

  constructor(fields: Record<string, unknown> = {}) {
    Object.assign(this, { allowGrowth: false }, fields);
  }
}

/**
 * A session's settings for devices and threads, which are kept and change nothing.
 * @example
 * const config = new tf.compat.v1.ConfigProto({ allowSoftPlacement: true });
 * config.gpuOptions.allowGrowth = true;
 * new tf.compat.v1.Session({ config }).close();
 */
export class ConfigProto {
  [field: string]: unknown;
  /** Its settings for a GPU. */
  gpuOptions = new GPUOptions();

  constructor(fields: Record<string, unknown> = {}) {
    Object.assign(this, { allowSoftPlacement: false, logDevicePlacement: false }, fields);
  }
}

/**
 * Splits a vector of strings at each of the characters of `sep`, or into bytes if it has none.
 * @example
 * tf.compat.v1.stringSplit(['a, b', 'c'], ', ').values;
 */
export const stringSplit = api(
  'stringSplit(source, sep?, skipEmpty?, delimiter?)',
  (source: TensorLike, sep?: string, skipEmpty: boolean = true, delimiter: string = ' ') => {
    const marks = sep ?? delimiter;
    const [first] = marks;
    if (first === undefined) return (bytesSplit(source) as RaggedTensor).toSparse();
    const escaped = (text: string): string => text.replace(/[\\\]^[-]/g, '\\$&');
    const unified = regexReplace(source, `[${escaped(marks)}]`, first === '\\' ? '\\\\' : first);
    const pieces = splitRagged(unified, first, undefined) as RaggedTensor;
    return (
      skipEmpty ? booleanMask(pieces, pieces.withValues(notEqual(pieces.flatValues, ''))) : pieces
    ).toSparse();
  },
);
