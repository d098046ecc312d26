// Calls that the fuzzer or the extreme shapes found to go wrong.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { list, refuses } from '../support/expect.mjs';

test('ops that give a list or a tensor array are refused in eager mode', () => {
  const calls = [
    () => tf.rawOps.TensorArrayV3({ size: 1, dtype: 'float32' }),
    () => tf.rawOps.TensorListFromTensor({ tensor: [1.5], elementShape: [] }),
  ];
  for (const call of calls) refuses(call, /only in graphs/, 'FailedPreconditionError');
});

test('batch norm checks the running statistics that it reads, and the rank of its format', () => {
  const channels = tf.ones([2]);
  const given = {
    x: tf.ones([1, 2, 2, 2]),
    scale: channels,
    offset: channels,
    mean: channels,
    variance: channels,
  };
  const norm = (changes) => () => tf.rawOps.FusedBatchNormV3({ ...given, ...changes });
  refuses(norm({ mean: tf.ones([3, 2]), exponentialAvgFactor: 0.5 }), /'mean' has shape \(3, 2\)/);
  refuses(norm({ x: tf.ones([1, 2, 2, 2, 2]), dataFormat: 'NCHW', isTraining: false }), /must have rank 4/);
});

test('the gradient of cross-entropy for its labels sees the logits as they were broadcast', () => {
  const labels = tf.fill([2, 4], 0.25);
  for (const features of [tf.constant(0.5), tf.constant([[0.5], [1.5]])]) {
    const tape = new tf.GradientTape();
    const [loss] = tape.record(() => {
      tape.watch(labels);
      return tf.rawOps.SoftmaxCrossEntropyWithLogits({ features, labels });
    });
    for (const slope of list(tape.gradient(loss, labels)).flat())
      assert.ok(Math.abs(slope - Math.log(4)) < 1e-6);
  }
});

test('rows with no elements may have any segment id, so a gather of them has a gradient', () => {
  const x = tf.zeros([3, 0]);
  assert.deepEqual(list(tf.math.unsortedSegmentSum(x, [254, 1, 254], 3)), [[], [], []]);
  const tape = new tf.GradientTape();
  const y = tape.record(() => {
    tape.watch(x);
    return tf.gather(x, [254, 1]);
  });
  assert.deepEqual(list(tape.gradient(y, x)), [[], [], []]);
  refuses(() => tf.math.unsortedSegmentSum(tf.zeros([1, 2]), [254], 0), /254 is out of range/);
});

test('an einsum term with more labels than any tensor has axes is refused before it is analysed', () => {
  refuses(() => tf.einsum('i'.repeat(200000) + 'j'.repeat(100000), [1]), /a term that is too long/);
});
