// The data that a layer's `adapt` learns from.
import { flattenNest } from '../../base/nest.js';
import { isRagged, type Rows } from '../../ops/ragged/rows.js';
import { isEager } from '../../tensor/eager-tensor.js';
import { NDArray } from '../../tensor/ndarray.js';
import { Operand, type TensorLike } from '../../tensor/operand.js';
import { callUser } from '../../tensor/ownership.js';
import { refuseArgument } from '../base/parameters.js';
import { isLiteral } from './call-arguments.js';

/** One tensor, or batches such as a dataset gives. */
export type AdaptData = TensorLike | Rows | Iterable<unknown>;

export const isArray = (value: unknown): value is TensorLike =>
  value instanceof Operand || value instanceof NDArray || ArrayBuffer.isView(value) || isLiteral(value);

/** Whether it stands for one tensor, and not for several. */
export const isOneBatch = (value: unknown): value is TensorLike | Rows =>
  isArray(value) || isRagged(value) || ['string', 'number', 'bigint'].includes(typeof value);

export const isDataset = (data: unknown): boolean => 'elementSpec' in Object(data);

/** Calls `visit` with each element, or with the first `steps`. It frees those of a dataset, which are made for it. */
export function forEachElement(data: unknown, visit: (element: unknown) => void, steps = Infinity): void {
  const elements = isOneBatch(data) ? [data] : data;
  if (!(Symbol.iterator in Object(elements)))
    refuseArgument('data', 'an array, a tensor, a dataset or an iterable of batches', data);
  // A user's generator makes tensors that are not the library's to free.
  const iterator = callUser(() => (elements as Iterable<unknown>)[Symbol.iterator]());
  try {
    for (let left = steps, next; left > 0 && !(next = callUser(() => iterator.next())).done; left--) {
      visit(next.value);
      if (isDataset(data)) for (const part of flattenNest(next.value)) if (isEager(part)) part.dispose();
    }
  } finally {
    iterator.return?.();
  }
}
