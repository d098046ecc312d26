import { positive, real } from '../inputs.mjs';
import { only, rows } from './row.mjs';

const images = (n, channels = 16) => [Math.round(n / 576 / channels), 24, 24, channels];
const halved = ([batch, ...rest]) => [batch, ...rest.slice(0, -1).map((size) => size / 2), rest.at(-1)];
const volumes = (n) => [Math.round(n / 8192), 8, 8, 8, 16];
const same = (rank, more) => ({ attrs: { strides: Array(rank).fill(1), padding: 'SAME', ...more } });

/** A convolution that keeps its input's shape, and its two backward ops, whose own gradients are the same three. */
function convolution(type, version, shapeOf, filter) {
  const options = same(filter.length);
  const backward = { ...options, target: null };
  return [
    rows(type, '', (n) => [real(shapeOf(n)), real(filter)], options),
    rows(`${type}BackpropInput${version}`, '', (n) => [shapeOf(n), real(filter), real(shapeOf(n))], backward),
    rows(
      `${type}BackpropFilter${version}`,
      '',
      (n) => [real(shapeOf(n)), filter, real(shapeOf(n))],
      backward,
    ),
  ];
}

function pools(suffix, layout, shapeOf, window) {
  const options = { attrs: { ksize: window, strides: window, padding: 'VALID' } };
  const [large, small] = [(n) => real(shapeOf(n)), (n) => real(halved(shapeOf(n)))];
  return [
    rows(`MaxPool${suffix} AvgPool${suffix}`, layout, (n) => [large(n)], options),
    rows(`AvgPool${suffix}Grad`, layout, (n) => [shapeOf(n), small(n)], options),
    rows(`MaxPool${suffix}Grad`, layout, (n) => [large(n), small(n), small(n)], options),
    rows(`MaxPool${suffix}GradGrad`, layout, (n) => [large(n), small(n), large(n)], options),
  ];
}

const FUSED = same(4, { fusedOps: ['BiasAdd', 'Relu'] });

export default [
  convolution('Conv2D', '', images, [3, 3, 16, 16]),
  convolution('DepthwiseConv2dNative', '', images, [3, 3, 16, 1]),
  convolution('Conv3D', 'V2', volumes, [2, 2, 2, 16, 16]),
  rows('Conv2D', 'one channel', (n) => [real(images(n, 1)), real([3, 3, 1, 1])], same(4)),
  rows('Conv2D', 'strided, 3 channels', (n) => [real(images(n, 3)), real([3, 3, 3, 16])], {
    attrs: { strides: [1, 2, 2, 1], padding: 'SAME' },
  }),
  rows(
    'DepthwiseConv2dNative',
    '3 channels, doubled',
    (n) => [real(images(n, 3)), real([3, 3, 3, 2])],
    same(4),
  ),
  rows('_FusedConv2D', '', (n) => [real(images(n)), real([3, 3, 16, 16]), [real([16])]], FUSED),
  rows('FusedDepthwiseConv2dNative', '', (n) => [real(images(n)), real([3, 3, 16, 1]), [real([16])]], FUSED),
  pools('', '', images, [1, 2, 2, 1]),
  pools('', '3 channels', (n) => images(n, 3), [1, 2, 2, 1]),
  pools('3D', '', volumes, [1, 2, 2, 2, 1]),
  rows('MaxPool AvgPool', 'overlapping', (n) => [real(images(n))], same(4, { ksize: [1, 3, 3, 1] })),
  rows('LRN', '', (n) => [real(images(n))], { attrs: { depthRadius: 2, beta: 0.75 } }),
  [true, false].map((isTraining) =>
    rows(
      'FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3',
      isTraining ? 'training' : '',
      (n) => [real(images(n)), ...Array(4).fill(positive([16]))],
      { attrs: { isTraining }, target: 0, ...only('float32') },
    ),
  ),
];
