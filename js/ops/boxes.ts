// What object detectors do with boxes, each of which is [y1, x1, y2, x2].
import { api } from '../runtime/api.js';
import { named, op, opAll } from '../runtime/dispatch.js';
import type { TensorLike } from '../tensor/operand.js';

/**
 * Non-maximum suppression: the indices of the highest-scoring boxes, best first, without any whose intersection over
 * union with a selected box exceeds `iouThreshold`.
 * @example
 * tf.image.nonMaxSuppression([[0, 0, 1, 1], [0, 0, 1, 0.9], [2, 2, 3, 3]], [0.9, 0.8, 0.7], 5);
 */
export const nonMaxSuppression = api(
  'nonMaxSuppression(boxes, scores, maxOutputSize, iouThreshold?, scoreThreshold?, name?)',
  (
    boxes: TensorLike,
    scores: TensorLike,
    maxOutputSize: TensorLike,
    iouThreshold: TensorLike = 0.5,
    scoreThreshold: TensorLike = -Infinity,
    name?: string,
  ) =>
    named(name, 'non_max_suppression', () =>
      op('NonMaxSuppressionV3', [boxes, scores, maxOutputSize, iouThreshold, scoreThreshold]),
    ),
);

/**
 * The indices and scores of the best boxes. With `softNmsSigma` above 0, an overlap only lowers a box's score.
 * @example
 * tf.image.nonMaxSuppressionWithScores([[0, 0, 1, 1], [0, 0, 1, 0.9]], [0.9, 0.8], 5, { softNmsSigma: 0.5 });
 */
export const nonMaxSuppressionWithScores = api(
  'nonMaxSuppressionWithScores(boxes, scores, maxOutputSize, iouThreshold?, scoreThreshold?, softNmsSigma?, name?)',
  (
    boxes: TensorLike,
    scores: TensorLike,
    maxOutputSize: TensorLike,
    iouThreshold: TensorLike = 0.5,
    scoreThreshold: TensorLike = -Infinity,
    softNmsSigma: TensorLike = 0,
    name?: string,
  ) =>
    named(name, 'non_max_suppression_with_scores', () =>
      opAll('NonMaxSuppressionV5', [
        boxes,
        scores,
        maxOutputSize,
        iouThreshold,
        scoreThreshold,
        softNmsSigma,
      ]).slice(0, 2),
    ),
);

/**
 * Cuts boxes out of images and resizes each to `cropSize`. Box coordinates are normalised, from 0 to 1.
 * @example
 * tf.image.cropAndResize(tf.ones([1, 4, 4, 1]), [[0, 0, 0.5, 0.5]], [0], [2, 2]);
 */
export const cropAndResize = api(
  'cropAndResize(image, boxes, boxIndices, cropSize, method?, extrapolationValue?, name?)',
  (
    image: TensorLike,
    boxes: TensorLike,
    boxIndices: TensorLike,
    cropSize: TensorLike,
    method?: 'bilinear' | 'nearest',
    extrapolationValue?: number,
    name?: string,
  ) =>
    op(
      'CropAndResize',
      [image, boxes, boxIndices, cropSize],
      { method, extrapolation_value: extrapolationValue },
      name,
    ),
);
