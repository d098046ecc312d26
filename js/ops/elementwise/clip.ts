import { api } from '../../runtime/api.js';
import { convertAlike } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { areCompatible, shapeText } from '../../base/shape.js';
import { isSparseGradient, storedLike, storedValues } from '../../runtime/sparse-gradient.js';

/**
 * Clamps each element between two bounds, which broadcast to the shape of `t`. NaN stays NaN.
 * @example
 * tf.clipByValue([-1, 0.5, 3], 0, 1);
 */
export const clipByValue = api(
  'clipByValue(t, clipValueMin, clipValueMax, name?)',
  (t: TensorLike, clipValueMin: TensorLike, clipValueMax: TensorLike, name?: string) =>
    named(name, 'clip_by_value', (scope) => {
      const [stored, high, low] = convertAlike(
        [storedValues(t), clipValueMax, clipValueMin],
        ['t', 'Minimum/y', 'y'],
      ) as [Tensor, Tensor, Tensor];
      // Bounds that differ from row to row fit only the dense form of a sparse gradient.
      const needsDense = isSparseGradient(t) && [high.ndim, low.ndim].includes(t.ndim);
      const values = needsDense ? t : stored;
      const clipped = op('Maximum', [op('Minimum', [values, high]), low], undefined, scope);
      if (areCompatible(values.shape, clipped.shape)) return needsDense ? clipped : storedLike(t, clipped);
      throw new InvalidArgumentError(
        `clipByValue: the bounds must broadcast to the shape ${shapeText(values.shape)} of 't', but stretch it to ${shapeText(clipped.shape)}`,
      );
    }),
);
