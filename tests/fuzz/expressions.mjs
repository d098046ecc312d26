// What the targets for slice strings and einsum equations share.
import assert from 'node:assert/strict';
import * as tf from 'tensorscope';
import { attempt } from './guard.mjs';

/** Applies `compute` in a graph with some sizes unknown, and eagerly with its gradient. The shapes must agree. */
export function computeBothWays(random, shapes, compute) {
  const graph = new tf.Graph();
  const placeholder = (shape) =>
    tf.compat.v1.placeholder(
      tf.float32,
      random.oneIn(8) ? null : shape.map((size) => (random.oneIn(3) ? null : size)),
    );
  const inferred = attempt(() => graph.asDefault(() => compute(shapes.map(placeholder)).shape));
  graph.dispose();
  tf.tidy(() => {
    const inputs = shapes.map((shape) => tf.Variable(tf.ones(shape)));
    const tape = new tf.GradientTape();
    const result = tape.record(() => compute(inputs));
    if (inferred)
      assert.deepEqual(
        inferred.map((size, axis) => size ?? result.shape[axis]),
        [...result.shape],
      );
    tape.gradient(result, inputs);
    for (const input of inputs) input.dispose();
  });
}
