// The shapes that broadcasting gives.
import { InvalidArgumentError } from '../../base/errors.js';
import { asPartialShape, shapeText, type PartialShape } from '../../base/shape.js';
import { api } from '../../runtime/api.js';
import { op } from '../../runtime/dispatch.js';
import { keywords } from '../../tensor/keywords.js';
import type { TensorLike } from '../../tensor/operand.js';

/**
 * The shape that two shapes, given as vectors, broadcast to.
 * @example
 * tf.broadcastDynamicShape([2, 1], [3]);
 */
export const broadcastDynamicShape = api(
  'broadcastDynamicShape(shapeX, shapeY)',
  (shapeX: TensorLike, shapeY: TensorLike) => op('BroadcastArgs', [shapeX, shapeY]),
);

/**
 * The shape that two static shapes broadcast to. Unknown sizes are null.
 * @example
 * tf.broadcastStaticShape([null, 1], [3]);
 */
export const broadcastStaticShape = keywords(
  'broadcastStaticShape(shapeX, shapeY)',
  (shapeX: PartialShape, shapeY: PartialShape): PartialShape => {
    const [x, y] = [asPartialShape(shapeX), asPartialShape(shapeY)];
    if (!x || !y) return null;
    const rank = Math.max(x.length, y.length);
    return Array.from({ length: rank }, (_, axis) => {
      const [a = 1, b = 1] = [x.at(axis - rank), y.at(axis - rank)];
      if (a === 1 || b === 1) return a === 1 ? b : a;
      if (a === null || b === null || a === b) return a ?? b;
      throw new InvalidArgumentError(
        `broadcastStaticShape: shapes ${shapeText(x)} and ${shapeText(y)} do not broadcast`,
        { pythonClass: 'ValueError' },
      );
    });
  },
);
