// What version 1's losses and metrics share: checked pairs, and weights.
import { InvalidArgumentError } from '../../base/errors.js';
import { areCompatible, shapeText } from '../../base/shape.js';
import { onesLike } from '../../ops/array/creation.js';
import { squeeze } from '../../ops/array/shape.js';
import { convert } from '../../runtime/convert.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { settingAs } from '../../train/slots.js';

export const asFloat = (value: TensorLike): Tensor => settingAs(value, 'float32');

/** Without its last axis, if that has size 1 and is one more than `rank` axes. */
export const trimmed = (x: Tensor, rank: number | undefined): Tensor =>
  x.shape?.at(-1) === 1 && x.shape.length - 1 === rank ? squeeze(x, [-1]) : x;

/** Broadcasting one against the other would give a plausible, wrong number. */
export function requireSameShape(caller: string, labels: Tensor, predictions: Tensor): void {
  if (areCompatible(labels.shape, predictions.shape)) return;
  throw new InvalidArgumentError(
    `${caller}: the labels have shape ${shapeText(labels.shape)} and the predictions ${shapeText(predictions.shape)}. Reshape one to match`,
    { pythonClass: 'ValueError' },
  );
}

/** A weight for each of `values`. */
export function weightsFor(caller: string, values: Tensor, given: TensorLike = 1): Tensor {
  const weights = trimmed(asFloat(convert(given)), values.shape?.length);
  if (weights.shape?.length && values.shape && weights.shape.length !== values.shape.length)
    throw new InvalidArgumentError(
      `${caller}: weights of shape ${shapeText(weights.shape)} must be a scalar, or have as many axes as the values ${shapeText(values.shape)}`,
      { pythonClass: 'ValueError' },
    );
  return weights.mul(onesLike(values));
}
