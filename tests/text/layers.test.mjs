// Keras's text and category layers. tests/recorder/record_text.py writes the answers.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as tf from 'tensorscope';

const { layers } = tf.keras;
const recorded = readFileSync(new URL('recorded.jsonl', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n')
  .map(JSON.parse);
const listOf = (x) => (x instanceof tf.RaggedTensor ? x.toList() : x.numpy().tolist());
const rounded = (value) => (Array.isArray(value) ? value.map(rounded) : (value.toFixed?.(4) ?? value));

for (const { name, options, data, input, dtype, output, vocabulary, boundaries, config } of recorded) {
  if (!name) continue;
  test(`${name} ${JSON.stringify(options)} agrees with Keras on ${JSON.stringify(input)}`, () => {
    const layer = layers[name].fromConfig(options);
    if (data) layer.adapt(data);
    if (vocabulary) assert.deepEqual(layer.getVocabulary(), vocabulary);
    if (boundaries) assert.deepEqual(rounded(layer.binBoundaries), rounded(boundaries));
    const copy = layers[name].fromConfig(JSON.parse(JSON.stringify(layer.getConfig())));
    const calls = [layer, copy, tf.function((x) => layer(x))];
    if (config) calls.push(layers[name].fromConfig(config));
    for (const call of calls) {
      const result = call(tf.constant(input));
      assert.deepEqual(rounded(listOf(result)), rounded(output));
      assert.equal(result.dtype, dtype);
    }
  });
}

test('a ragged tensor prints as in TensorFlow', () => {
  for (const { lists, text } of recorded.filter((each) => each.lists))
    assert.equal(String(tf.ragged.constant(lists)), text);
});

test('a model can be built before its vocabulary is learned, and sees each new one', () => {
  const vectorize = layers.TextVectorization({ outputSequenceLength: 3 });
  const model = tf.keras.Sequential([tf.keras.Input({ shape: [1], dtype: 'string' }), vectorize]);
  assert.deepEqual(model.outputs[0].shape, [null, 3]);
  assert.throws(() => model([['a']]), /text_vectorization.*adapt/);
  const traced = tf.function((x) => model(x));
  for (const [tokens, indices] of [
    [
      ['a', 'b'],
      [2, 3, 0],
    ],
    [['b'], [1, 2, 0]],
  ]) {
    vectorize.setVocabulary(tokens);
    assert.deepEqual(listOf(traced(tf.constant([['a b']]))), [indices]);
  }
});

test('adapt takes a dataset, and standardize a function', () => {
  const vectorize = layers.TextVectorization({
    standardize: (x) => tf.strings.regexReplace(x, '<br />', ' '),
  });
  const lines = tf.data.Dataset.fromTensorSlices(tf.constant(['b<br />a', 'b']));
  for (const data of [lines, lines.batch(2)]) {
    vectorize.adapt(data);
    assert.deepEqual(vectorize.getVocabulary({ includeSpecialTokens: false }), ['b', 'a']);
  }
  assert.throws(() => vectorize.adapt(lines.enumerate()), /features alone/);
});

test('lookups and embeddings keep the rows of a ragged input', () => {
  const ids = layers.StringLookup({ vocabulary: ['a', 'b'] })(tf.strings.unicodeSplit(['ab', 'z'], 'UTF-8'));
  assert.deepEqual(ids.toList(), [[1, 2], [0]]);
  assert.deepEqual(layers.Embedding(3, 4)(ids).shape, [2, null, 4]);
});

test('bad settings and inputs are refused with the name of the layer', () => {
  for (const [action, message] of [
    [() => layers.StringLookup({ vocabulary: ['a', 'a'] }), /string_lookup.*'a' twice/],
    [() => layers.StringLookup({ vocabulary: ['a', 'b'], maxTokens: 2 }), /maxTokens is 2/],
    [() => layers.StringLookup({ vocabulary: ['a'], numOovIndices: 0 })(['b']), /not in the vocabulary/],
    [() => layers.TextVectorization({ vocabulary: ['a'] })(tf.ones([2])), /takes strings/],
    [() => layers.CategoryEncoding(2)([2]), /category_encoding.*from 0 to 1/],
    [() => layers.Discretization({ numBins: 2 })([1]), /discretization.*adapt/],
  ])
    assert.throws(action, message);
});
