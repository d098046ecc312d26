// A string counts as ten elements, which is about its bytes.
import { ascending, fixed, indices, real, texts, uniform } from '../inputs.mjs';
import { only, rows } from './row.mjs';

const words = (n) => texts(n / 10, ' Ab # cd');
const text = (value) => fixed(value, 'string');
const splits = (count, step) => ascending([count / step + 1], count + step, 'int64');
const strings = (types, inputs, attrs) => rows(types, '', inputs, { attrs, ...only('string') });
const alone = (types, attrs) => strings(types, (n) => [words(n)], attrs);

export default [
  alone('EncodeBase64 StringLength StringLower StringStrip StringUpper Unique'),
  alone('StringToHashBucket StringToHashBucketFast', { numBuckets: 1000 }),
  alone('StringToHashBucketStrong', { numBuckets: 1000, key: [1, 2] }),
  alone('StaticRegexFullMatch', { pattern: '.*[0-4] cd' }),
  alone('StaticRegexReplace', { pattern: '[0-4]+', rewrite: '_' }),
  alone('UnicodeDecode UnicodeDecodeWithOffsets', { inputEncoding: 'UTF-8' }),
  strings('RegexFullMatch', (n) => [words(n), text('.*[0-4] cd')]),
  strings('RegexReplace', (n) => [words(n), text('[0-4]+'), text('_')]),
  strings('DecodeBase64', (n) => [texts(n / 10, 'QUJD####')]),
  strings('StringToNumber', (n) => [texts(n / 10, '#.#')]),
  strings('StringSplit StringSplitV2', (n) => [words(n), text(' ')]),
  strings('StringJoin', (n) => [[words(n), words(n)]]),
  strings('AddV2 Equal', (n) => [words(n), words(n)]),
  strings('ReduceJoin', (n) => [words(n), 0]),
  strings('Substr', (n) => [words(n), 2, 4]),
  strings('Gather', (n) => [words(n), indices([n / 10], n / 10)]),
  rows('ResourceGather', 'a few', (n) => [words(n), indices([10], n / 10)], only('string')),
  strings('UnicodeEncode', (n) => [uniform([n], 32, 1000, 'int32'), splits(n, 10)], {
    outputEncoding: 'UTF-8',
  }),
  strings('StringNGrams', (n) => [words(n), splits(n / 10, 10)], {
    separator: ' ',
    ngramWidths: [2],
    leftPad: '',
    rightPad: '',
    padWidth: 0,
    preserveShortSequences: false,
  }),
  rows('AsString', '', (n) => [real([n / 10])]),
];
