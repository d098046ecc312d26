// A large array that many traces use is kept in the engine once, and not once for each.
import { engine, type Pointer } from '../../engine/engine.js';
import { withPinned } from '../../memory/pin.js';
import { context, within } from '../../runtime/context.js';
import { graphConstants } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import { EagerTensor } from '../../tensor/eager-tensor.js';
import { NDArray } from '../../tensor/ndarray.js';
import type { Tensor } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { keep } from '../../tensor/tidy.js';

const LEAST_BYTES = 1 << 16;

const latestCopies = new WeakMap<object, Tensor>();

/** Compares bits, so that NaN equals itself and zero differs from minus zero. */
function areIdentical(a: Tensor, b: Tensor): boolean {
  if (a.dtype !== b.dtype || String(a.shape) !== String(b.shape)) return false;
  const bytes = (x: Tensor): Tensor => op('Reshape', [op('Bitcast', [x], { type: 'uint8' }), [-1]]);
  return within(null, () =>
    withTemporaries(() =>
      op('All', [op('Equal', [bytes(a), bytes(b)]), 0])
        .numpy()
        .item<boolean>(),
    ),
  );
}

graphConstants.share = (value, elements): Pointer => {
  const data: unknown = value instanceof NDArray ? value.data : value;
  if (!context.graph?.buildingFunction || !ArrayBuffer.isView(data) || data.byteLength < LEAST_BYTES)
    return elements;
  let copy: Tensor = keep(new EagerTensor(elements));
  const earlier = latestCopies.get(data);
  // A program may have changed the array since.
  const isUnchanged = earlier && copy.dtype !== 'bool' && areIdentical(earlier, copy);
  (isUnchanged ? copy : earlier)?.dispose();
  if (isUnchanged) copy = earlier;
  latestCopies.set(data, copy);
  return withPinned(copy, engine.retain);
};
