// These ops hold a function, so they are reached through the layer that builds them.
import * as tf from 'tensorscope';
import { real } from '../support/finite-differences.mjs';

const layer = tf.keras.layers.LSTM(2, { returnSequences: true });

/** The layer with these tensors for weights, since a plain graph cannot read an eager variable. */
function run({ x, kernel, recurrentKernel }) {
  Object.assign(layer.cell, { kernel, recurrentKernel, bias: null });
  return layer.call(x);
}

function gradientOfRun(given) {
  const tape = new tf.GradientTape();
  tape.watch(given.x);
  return tape.gradient(
    tape.record(() => run(given)),
    given.x,
  );
}

const inputs = () => ({
  x: real([2, 3, 1], -1, 1).float32,
  kernel: real([1, 8], -1, 1).float32,
  recurrentKernel: real([2, 8], -1, 1).float32,
});

export default {
  Recurrence: [{ ...inputs(), through: (_, given) => run(given) }],
  RecurrenceGrad: [{ ...inputs(), through: (_, given) => gradientOfRun(given) }],
};
