import { bools, fixed, fraction, indices, real, uniform } from '../inputs.mjs';
import { alongAxes, only, rows } from './row.mjs';

const nearOne = (shape) => uniform(shape, 1, 1.00001);
// A single false, or true, would let a reduction stop early.
const all = (value) => (shape) => uniform(shape, value, value, 'bool');

const along = (types, make, options) => [
  alongAxes(types, (shape, axis) => [make(shape), axis], options),
  rows(types, 'a vector', (n) => [make([n]), 0], options),
];

export default [
  along('Sum Mean Max Min ArgMax ArgMin Cumsum', real),
  along('Prod Cumprod', nearOne),
  along('All', all(1), only('bool')),
  along('Any', all(0), only('bool')),
  rows('Any', 'mixed rows of 4', (n) => [bools([n / 4, 4]), 1], only('bool')),
  rows('Sum Mean Max', 'the outer axes', (n) => [real([n / 1000, 50, 20]), [0, 2]]),
  rows('Cumsum', 'exclusive, reversed', (n) => [real([n]), 0], { attrs: { exclusive: true, reverse: true } }),
  rows('L2Loss', '', (n) => [real([n])]),

  [2, 10, 1000].map((classes) => {
    const [layout, shape] = [`${classes} classes`, (n) => [n / classes, classes]];
    const labels = (n) => indices([n / classes], classes);
    return [
      rows('Softmax LogSoftmax', layout, (n) => [real(shape(n))]),
      rows('SoftmaxCrossEntropyWithLogits', layout, (n) => [real(shape(n)), fraction(shape(n))], {
        target: 0,
      }),
      rows('SparseSoftmaxCrossEntropyWithLogits', layout, (n) => [real(shape(n)), labels(n)], { target: 0 }),
      rows('InTopKV2', layout, (n) => [real(shape(n)), labels(n), fixed(2, 'int32')], only('float32')),
    ];
  }),
];
