import { ascending, fixed, fraction, real } from '../inputs.mjs';
import { only, rows } from './row.mjs';

const count = (n) => Math.round(n / 10_800);
const images = (n, size = 60, dtype = undefined) => real([count(n), size, size, 3], dtype);
const SINGLE = only('float32');
const CENTRED = { attrs: { halfPixelCenters: true } };
const placing = (scale) => [fixed([scale, scale], 'float32'), fixed([0, 0], 'float32')];
// Suppression is for thousands of boxes. With a fixed number to keep, its work grows as the boxes do.
const boxes = (n) => [fraction([n / 4, 4]), fraction([n / 4]), 100, fixed(0.5)];

export default [
  Object.entries({ up: [30, 60], down: [60, 25] }).map(([layout, [from, to]]) => {
    const resized = (n) => [images(n, from), [to, to]];
    return [
      rows('ResizeBilinear ResizeBicubic ResizeNearestNeighbor', layout, resized, CENTRED),
      rows('ResizeArea', layout, resized),
      rows('ScaleAndTranslate', layout, (n) => [...resized(n), ...placing(to / from)], SINGLE),
    ];
  }),
  rows('ResizeBilinearGrad ResizeBicubicGrad', '', (n) => [images(n, 60, 'float32'), images(n, 30)], CENTRED),
  rows('ResizeNearestNeighborGrad', '', (n) => [images(n), [30, 30]], CENTRED),
  rows('ScaleAndTranslateGrad', '', (n) => [images(n), images(n, 30), ...placing(2)], SINGLE),
  rows('CropAndResize', '', (n) => [
    images(n),
    fraction([count(n), 4], 'float32'),
    ascending([count(n)], count(n)),
    [60, 60],
  ]),
  ['NEAREST', 'BILINEAR'].map((interpolation) =>
    rows(
      'ImageProjectiveTransformV3',
      interpolation.toLowerCase(),
      (n) => [images(n), fixed([[0.9, 0.3, -4, -0.3, 0.9, 9, 0, 0]]), [60, 60], fixed(0)],
      { attrs: { interpolation, fillMode: 'REFLECT' }, ...SINGLE },
    ),
  ),
  rows('NonMaxSuppressionV2', '', boxes, SINGLE),
  rows('NonMaxSuppressionV3 NonMaxSuppressionV4', '', (n) => [...boxes(n), fixed(0.1)], SINGLE),
  rows('NonMaxSuppressionV5', '', (n) => [...boxes(n), fixed(0.1), fixed(0.5)], SINGLE),
];
