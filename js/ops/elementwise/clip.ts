import { api } from '../../runtime/api.js';
import { convertAlike } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { areCompatible, shapeText } from '../../base/shape.js';
import { denseIfByRow, storedLike, storedValues } from '../../runtime/sparse-gradient.js';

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
      const source = denseIfByRow(t, high, low);
      const values = source === t ? stored : (source as Tensor);
      const clipped = op('Maximum', [op('Minimum', [values, high]), low], undefined, scope);
      if (areCompatible(values.shape, clipped.shape)) return storedLike(source, clipped);
      throw new InvalidArgumentError(
        `clipByValue: the bounds must broadcast to the shape ${shapeText(values.shape)} of 't', but stretch it to ${shapeText(clipped.shape)}`,
      );
    }),
);
