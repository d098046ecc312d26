import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import * as tf from 'tensorscope';

const {
  KeyValueTensorInitializer,
  StaticHashTable,
  StaticVocabularyTable,
  TextFileInitializer,
  TextFileIndex,
} = tf.lookup;
const { v1 } = tf.compat;
const list = (tensor) => tensor.numpy().tolist();
const letters = () => StaticHashTable(KeyValueTensorInitializer(['a', 'b', 'a'], [7, 8, 7]), -1);
const folder = mkdtempSync(join(tmpdir(), 'lookup-'));
after(() => rmSync(folder, { recursive: true }));

function tableOf(text, ...columns) {
  const path = join(folder, 'words.txt');
  writeFileSync(path, text);
  return StaticHashTable(TextFileInitializer(path, ...columns), -1);
}

test('a table looks up dense, ragged and sparse keys, and outlives the tidy that made it', () => {
  let table;
  tf.tidy(() => void (table = letters()));
  assert.deepEqual(list(table.lookup([['b', 'z']])), [[8, -1]]);
  assert.deepEqual(table.lookup(tf.ragged.constant([['a'], []])).toList(), [[7], []]);
  assert.deepEqual(list(table.lookup(tf.SparseTensor([[1]], ['b'], [2])).values), [8]);
  assert.deepEqual(table.export().map(list), [
    ['a', 'b'],
    [7, 8],
  ]);
  assert.equal(list(table.size()), 2);
  assert.throws(() => table.lookup(tf.constant([1])), /string/);
  assert.throws(() => StaticHashTable(KeyValueTensorInitializer([1, 1], [2, 3]), 0), /values differ/);
});

test('a function uses a table that was made outside it, or inside', () => {
  const outer = letters();
  for (const find of [(x) => outer.lookup(x), (x) => letters().lookup(x)]) {
    const traced = tf.function(find);
    for (const [key, value] of [
      ['a', 7],
      ['b', 8],
      ['c', -1],
    ])
      assert.equal(list(traced(tf.constant(key))), value);
  }
});

test('in a graph, and in its export, each session must initialise the table', async () => {
  const graph = new tf.Graph();
  graph.asDefault(() => {
    tf.identity(letters().lookup(['b']), 'found');
    v1.tablesInitializer();
  });
  const copy = new tf.Graph();
  const exported = await graph.asGraphDef();
  copy.asDefault(() => tf.importGraphDef(exported, { name: '' }));
  for (const each of [graph, graph, copy]) {
    const session = new v1.Session({ graph: each });
    assert.throws(() => session.run('found:0'), tf.errors.FailedPreconditionError);
    session.run('init_all_tables');
    assert.deepEqual(session.run('found:0').tolist(), [8]);
    session.close();
  }
});

test('unknown words are hashed to the ids after the last', () => {
  const words = KeyValueTensorInitializer(['emerson', 'lake', 'palmer'], [0, 1, 2], { valueDtype: 'int64' });
  const table = StaticVocabularyTable(words, 5);
  assert.deepEqual(list(table.lookup(['lake', 'king'])), [
    1,
    3 + list(tf.strings.toHashBucketFast('king', 5)),
  ]);
  assert.equal(list(table.size()), 8);
});

test('a file gives the same table however its lines end', () => {
  const { WHOLE_LINE, LINE_NUMBER } = TextFileIndex;
  for (const text of ['é\nb', 'é\r\nb\r\n', '\ufeffé\nb\n\n'])
    assert.deepEqual(
      list(tableOf(text, 'string', WHOLE_LINE, 'int64', LINE_NUMBER).lookup(['é', 'b', ''])),
      [0, 1, -1],
    );
  assert.deepEqual(list(tableOf('a\t10\nb\t20\n', 'string', 0, 'int32', 1).lookup(['b'])), [20]);
  assert.throws(() => tableOf('a,10\n', 'string', 0, 'int32', 1), /line 1 .* no column 1/);
  assert.throws(() => tableOf('a\n\nb', 'string', WHOLE_LINE, 'int64', LINE_NUMBER), /line 2 .* empty/);
  assert.throws(
    () => StaticHashTable(TextFileInitializer(join(folder, 'none'), 'string', 0, 'int32', 1), 0),
    tf.errors.NotFoundError,
  );
});
