// Writing elements by index: into zeros, into a copy of a tensor, or into a variable.
import { api } from '../../runtime/api.js';
import { op, opNode } from '../../runtime/dispatch.js';
import type { Operand, TensorLike } from '../../tensor/operand.js';
import { EagerVariable, Variable } from '../../runtime/variable.js';

export type Mode = 'Update' | 'Add' | 'Sub' | 'Min' | 'Max';

/**
 * Zeros, with `updates` added at the positions in `indices`.
 * @example
 * tf.scatterNd([[1], [3]], [10, 30], [5]);
 */
export const scatterNd = api(
  'scatterNd(indices, updates, shape, name?)',
  (indices: TensorLike, updates: TensorLike, shape: TensorLike, name?: string) =>
    op('ScatterNd', [indices, updates, shape], undefined, name),
);

const intoCopy = (mode: Mode) =>
  api(
    `tensorScatterNd${mode}(tensor, indices, updates, name?)`,
    (tensor: TensorLike, indices: TensorLike, updates: TensorLike, name?: string) =>
      op(`TensorScatter${mode}`, [tensor, indices, updates], undefined, name),
  );

/**
 * A copy of the tensor with `updates` in place of what is at the positions in `indices`.
 * @example
 * tf.tensorScatterNdUpdate([1, 2, 3], [[0]], [9]);
 */
export const tensorScatterNdUpdate = intoCopy('Update');

/**
 * A copy of the tensor with `updates` added at the positions in `indices`.
 * @example
 * tf.tensorScatterNdAdd([1, 2, 3], [[0], [0]], [10, 20]);
 */
export const tensorScatterNdAdd = intoCopy('Add');

/**
 * A copy of the tensor with `updates` subtracted at the positions in `indices`.
 * @example
 * tf.tensorScatterNdSub([1, 2, 3], [[2]], [1]);
 */
export const tensorScatterNdSub = intoCopy('Sub');

/**
 * A copy of the tensor with the smaller of element and update at the positions in `indices`.
 * @example
 * tf.tensorScatterNdMin([1, 2, 3], [[0], [2]], [2, 2]);
 */
export const tensorScatterNdMin = intoCopy('Min');

/**
 * A copy of the tensor with the larger of element and update at the positions in `indices`.
 * @example
 * tf.tensorScatterNdMax([1, 2, 3], [[0], [2]], [2, 2]);
 */
export const tensorScatterNdMax = intoCopy('Max');

export function update(
  mode: Mode,
  ref: Operand,
  indices: TensorLike,
  updates: TensorLike,
  name?: string,
): Operand {
  if (!(ref instanceof EagerVariable))
    return op(`ScatterNd${mode}`, [ref, indices, updates], undefined, name);
  opNode(`ResourceScatterNd${mode}`, [ref, indices, updates], undefined, name);
  return ref;
}

type ScatterMethod = (indices: TensorLike, updates: TensorLike, name?: string | { name?: string }) => Operand;

declare module '../../runtime/variable.js' {
  interface Variable {
    /**
     * Replaces, in place, what is at the positions in `indices`. If any is out of range, nothing changes.
     * @example
     * tf.Variable([[1, 2], [3, 4]]).scatterNdUpdate([[0, 1]], [9]);
     */
    scatterNdUpdate: ScatterMethod;
    /** Adds, in place, at the positions in `indices`. */
    scatterNdAdd: ScatterMethod;
    /** Subtracts, in place, at the positions in `indices`. */
    scatterNdSub: ScatterMethod;
    /** Keeps the smaller of element and update at the positions in `indices`. */
    scatterNdMin: ScatterMethod;
    /** Keeps the larger of element and update at the positions in `indices`. */
    scatterNdMax: ScatterMethod;
  }
}

for (const mode of ['Update', 'Add', 'Sub', 'Min', 'Max'] as const) {
  const method = api(`scatterNd${mode}(variable, indices, updates, name?)`, update.bind(undefined, mode));
  Object.defineProperty(Variable.prototype, `scatterNd${mode}`, {
    value(this: Variable, ...args: unknown[]): unknown {
      return Reflect.apply(method, undefined, [this, ...args]);
    },
  });
}
