// docs/limits.md, from both sides. The limits on nested functions are in tests/control.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from '../support/expect.mjs';
import { isSoak, MB } from './support.mjs';

const nested = (depth, leaf) => Array.from({ length: depth }).reduce((inner) => [inner], leaf);
const ones = (count) => Array(count).fill(1);

test('a tensor has at most 16 axes', () => {
  const x = tf.constant(nested(16, 1));
  assert.deepEqual(tf.transpose(x.add(x)).shape, ones(16));
  const cycle = [];
  cycle.push(cycle);
  for (const value of [nested(17, 1), nested(1e5, 1), cycle])
    refuses(() => tf.constant(value), /at most 16 axes/);
  for (const make of [
    () => tf.zeros(ones(17)),
    () => tf.expandDims(x, 0),
    () => tf.stack([x]),
    () => tf.reshape(x, ones(17)),
    () => tf.oneHot(x, 2),
    () => tf.gather(x, [[0]]),
    () => x.at('None'),
  ])
    refuses(make, /at most 16 axes/);
});

test('too many elements are refused before any memory is taken', () => {
  const before = tf.memory().heapBytes;
  assert.deepEqual(tf.zeros([0, 2 ** 31 - 1]).shape, [0, 2 ** 31 - 1]);
  refuses(() => tf.zeros([0, 2 ** 31]), /2147483647/);
  const column = tf.ones([65536, 1]);
  for (const make of [
    () => tf.zeros([65536, 65536]),
    () => tf.zeros([2 ** 30, 2 ** 30, 16]),
    () => column.add(tf.transpose(column)),
    () => tf.matmul(column, column, false, true),
    () => tf.tile(column, [1, 65536]),
  ])
    refuses(make, /at most 2147483647 elements/, 'ResourceExhaustedError');
  refuses(() => tf.zeros([2 ** 30]), /4 GB/, 'ResourceExhaustedError');
  const row = Object.defineProperty(ones(2 ** 14), 1, { get: () => assert.fail('an element was read') });
  refuses(() => tf.constant(Array(2 ** 14).fill(row)), /too large for plain arrays/);
  assert.ok(tf.memory().heapBytes < before + 16 * MB);
});

test('an op has at most 65536 outputs', () => {
  assert.equal(tf.unstack(tf.range(65536)).length, 65536);
  refuses(() => tf.unstack(tf.range(65537)), /65536/);
  refuses(() => tf.split(tf.zeros([0]), 2 ** 31 - 1), /65536/);
});

test(
  'fetches nest at most 100 deep',
  inGraph((session) => {
    assert.equal(list(session.run(nested(100, tf.constant(3))).flat(100)[0]), 3);
    refuses(() => session.run(nested(102, tf.constant(3))), /at most 100 deep/);
  }),
);

test(
  'a deep graph is differentiated and run without recursion',
  inGraph((session) => {
    const x = tf.compat.v1.placeholder(tf.float32, []);
    let y = x;
    for (let i = 0; i < 30000; i++) y = y.neg();
    assert.deepEqual(session.run([y, ...tf.gradients(y, [x])], [[x, 2]]).map(list), [2, 1]);
  }),
);

test(
  'a graph holds at most 4,000,000 nodes',
  { skip: !isSoak && 'make soak runs it' },
  inGraph((session, graph) => {
    const x = tf.constant(3);
    refuses(
      () => {
        for (;;) tf.noOp();
      },
      /at most 4000000 nodes/,
      'ResourceExhaustedError',
    );
    assert.equal(graph.version, 4e6);
    assert.equal(list(session.run(x)), 3);
  }),
);
