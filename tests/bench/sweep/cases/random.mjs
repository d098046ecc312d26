import { fixed, indices, real } from '../inputs.mjs';
import { FLOATS, only, rows } from './row.mjs';

const typed = (options) => ({ attrs: (_, dtype) => ({ dtype }), ...options });
const keyed = (n) => [[n], fixed([1], 'uint64'), fixed([2, 3], 'uint64'), 1];

export default [
  rows('RandomUniform RandomStandardNormal TruncatedNormal', '', (n) => [[n]], typed(FLOATS)),
  rows('RandomUniformInt', '', (n) => [[n], fixed(0), fixed(1000)], only('int32', 'int64')),
  rows(
    'StatelessRandomUniform StatelessRandomNormal StatelessTruncatedNormal',
    '',
    (n) => [[n], [1, 2]],
    typed(FLOATS),
  ),
  rows(
    'StatelessRandomUniformV2 StatelessRandomNormalV2 StatelessTruncatedNormalV2',
    '',
    keyed,
    typed(FLOATS),
  ),
  rows('StatelessRandomUniformFullIntV2', '', keyed, typed(only('int32'))),
  rows('StatelessRandomUniformIntV2', '', (n) => [...keyed(n), fixed(0), fixed(1000)], only('int32')),
  rows('RandomGamma', '', (n) => [[n], fixed(2.5)]),
  [3, 30].map((rate) =>
    rows('RandomPoissonV2', `a rate of ${rate}`, (n) => [[n], fixed(rate)], only('float32')),
  ),
  rows('RandomShuffle', 'a vector', (n) => [real([n])]),
  rows('RandomShuffle', 'rows', (n) => [real([n / 100, 100])]),
  rows('Multinomial', 'one of 1000 classes', (n) => [real([n / 1000, 1000]), 1]),
  rows('Multinomial', 'many of 10 classes', (n) => [real([1, 10]), n]),
  rows('LogUniformCandidateSampler', '', (n) => [indices([n / 10, 1], n, 'int64')], {
    attrs: (n) => ({ numTrue: 1, numSampled: n / 10, unique: true, rangeMax: n }),
    dtypes: ['int64'],
  }),
];
