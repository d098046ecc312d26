import { within } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import type { DType } from '../../base/dtypes.js';
import { watching } from '../../runtime/observer.js';
import { Operand, type TensorLike } from '../../tensor/operand.js';
import type { Shape } from '../../base/shape.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { readRaw, type RawElements } from '../../engine/transfer.js';
import { withPinned } from '../../memory/pin.js';

/** A tensor as files hold it: row-major, little-endian, and exact to the bit. */
export interface Stored {
  dtype: DType;
  shape: Shape;
  raw: RawElements;
}

/** Runs `body` in eager mode and frees the tensors that it made, which are no part of the user's program. */
export function eagerly<R>(body: () => R): R {
  const { observer } = watching;
  watching.observer = null;
  try {
    return within(null, () => withTemporaries(body));
  } finally {
    watching.observer = observer;
  }
}

/** Saving copies its values before it first waits, so that training and disposing can go on meanwhile. */
export function snapshot(value: TensorLike): Stored {
  if (value instanceof Operand && 'graph' in value) value.numpy();
  return eagerly(() => {
    const tensor = convert(value);
    return { dtype: tensor.dtype, shape: tensor.shape as Shape, raw: withPinned(tensor, readRaw) };
  });
}
