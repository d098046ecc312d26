// Version 1's forms of gather, mask and scatter.
import { api } from '../runtime/api.js';
import type { Operand, TensorLike } from '../tensor/operand.js';
import { gather, gatherNd } from '../ops/array/gather.js';
import { booleanMask, chooser } from '../ops/array/mask.js';
import { convert } from '../runtime/convert.js';
import { named, op } from '../runtime/dispatch.js';
import { update, type Mode } from '../ops/array/scatter.js';

/** As `tf.gather`, with version 1's order of parameters. */
export const gatherV1 = api(
  'gather(params, indices, validateIndices?, name?, axis?, batchDims?)',
  (
    params: TensorLike,
    indices: TensorLike,
    validateIndices?: boolean,
    name?: string,
    axis?: TensorLike,
    batchDims?: number,
  ) => gather(params, indices, validateIndices, axis, batchDims, name),
);

/** As `tf.gatherNd`, with version 1's order of parameters. */
export const gatherNdV1 = api(
  'gatherNd(params, indices, name?, batchDims?)',
  (params: TensorLike, indices: TensorLike, name?: string, batchDims?: number) =>
    gatherNd(params, indices, batchDims, name),
);

/** As `tf.where`, but nothing is broadcast, and a vector of conditions chooses whole rows. */
export const whereV1 = api('where(condition, x?, y?, name?)', chooser('Select'));

/** As `tf.booleanMask`, with version 1's order of parameters. */
export const booleanMaskV1 = api(
  'booleanMask(tensor, mask, name?, axis?)',
  (tensor: TensorLike, mask: TensorLike, name?: string, axis?: number) =>
    booleanMask(tensor, mask, axis, name),
);

const intoVariable = (mode: Mode) =>
  api(
    `scatterNd${mode}(ref, indices, updates, useLocking?, name?)`,
    (ref: Operand, indices: TensorLike, updates: TensorLike, _useLocking?: boolean, name?: string) =>
      update(mode, ref, indices, updates, name),
  );

/** As `variable.scatterNdUpdate`. */
export const scatterNdUpdate = intoVariable('Update');
/** As `variable.scatterNdAdd`. */
export const scatterNdAdd = intoVariable('Add');
/** As `variable.scatterNdSub`. */
export const scatterNdSub = intoVariable('Sub');

const intoRows = (mode: Mode) =>
  api(
    `scatter${mode}(ref, indices, updates, useLocking?, name?)`,
    (ref: Operand, indices: TensorLike, updates: TensorLike, _useLocking?: boolean, name?: string) =>
      named(name, `Scatter${mode}`, (scope) => {
        // The axis in front keeps a lone index from being read as a list of them.
        const positions = op('ExpandDims', [op('ExpandDims', [indices, -1]), 0]);
        const values = convert(updates, { hint: ref.dtype, name: 'updates' });
        const rows =
          values.ndim === 0
            ? op('Fill', [op('Shape', [op('GatherNd', [ref, positions])]), values])
            : op('ExpandDims', [values, 0]);
        return update(mode, ref, positions, rows, scope);
      }),
  );

/** Replaces the rows of a variable at `indices`. A scalar update is broadcast. */
export const scatterUpdate = intoRows('Update');
/** Adds to the rows of a variable at `indices`. */
export const scatterAdd = intoRows('Add');
/** Subtracts from the rows of a variable at `indices`. */
export const scatterSub = intoRows('Sub');
