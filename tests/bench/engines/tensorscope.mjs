import * as tf from '../../../dist/node.js';

export function prepare(work, inputs) {
  const tensors = inputs.map(({ shape, data }) => tf.constant(data, { shape }));
  return {
    repeat(count) {
      for (let i = 0; i < count; i++) work(tf, ...tensors).dispose();
    },
    result: () => tf.tidy(() => work(tf, ...tensors).numpy()),
    dispose: () => tensors.forEach((tensor) => tensor.dispose()),
  };
}
