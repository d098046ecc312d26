// Small names at the top of `tf.compat.v1`.
import type { SparseLike } from '../../ops/composite/sparse-tensor.js';
import { concat } from '../../ops/sparse-extra/arrange.js';
import { api } from '../../runtime/api.js';
import { getDefaultGraph } from '../../runtime/default-graph.js';
import { keywords } from '../../tensor/keywords.js';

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
