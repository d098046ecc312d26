// Gradients of a loss with respect to every weight. Each engine joins them into one vector, to be compared.
import { traced } from './operations.mjs';
import { jaxConv } from './windows.mjs';

function oursOf(loss) {
  return traced((tf, x, ...weights) => {
    const tape = new tf.GradientTape();
    const value = tape.record(() => {
      tape.watch(weights);
      return loss(tf, x, ...weights);
    });
    return tf.concat(
      tape.gradient(value, weights).map((gradient) => tf.reshape(gradient, [-1])),
      0,
    );
  });
}

function tfjsOf(loss) {
  return (tf, x, ...weights) =>
    tf.tidy(() => {
      const gradients = tf.grads((...all) => loss(tf, x, ...all))(weights);
      return tf.concat(gradients.map((gradient) => tf.reshape(gradient, [-1])));
    });
}

function jaxOf(loss) {
  return (jax, x, ...weights) => {
    const gradients = jax.grad((all) => loss(jax, x, ...all))(weights);
    return jax.numpy.concatenate(gradients.map((gradient) => gradient.reshape([-1])));
  };
}

const mlp = {
  name: 'gradients of a 784-128-10 MLP, batch 64',
  inputs: [[64, 784], [784, 128], [128], [128, 10], [10]],
  tensorscope: oursOf((tf, x, w1, b1, w2, b2) =>
    tf.reduceMean(tf.square(tf.nn.relu(x.matmul(w1).add(b1)).matmul(w2).add(b2))),
  ),
  tfjs: tfjsOf((tf, x, w1, b1, w2, b2) =>
    tf.mean(tf.square(tf.add(tf.matMul(tf.relu(tf.add(tf.matMul(x, w1), b1)), w2), b2))),
  ),
  jax: jaxOf(({ nn, numpy }, x, w1, b1, w2, b2) =>
    numpy.square(numpy.matmul(nn.relu(numpy.matmul(x, w1).add(b1)), w2).add(b2)).mean(),
  ),
};

// TF.js's WebAssembly backend has no gradient for a filter.
const cnn = {
  name: 'gradients of two 3×3 convolutions (1→16→32), 16×28×28',
  // As direct convolutions: two passes of the first, whose input needs no gradient, and three of the second.
  flops: 2 * 16 * 28 * 28 * 9 * (2 * 16 + 3 * 16 * 32),
  inputs: [
    [16, 28, 28, 1],
    [3, 3, 1, 16],
    [3, 3, 16, 32],
  ],
  tensorscope: oursOf((tf, x, w1, w2) =>
    tf.reduceMean(tf.square(tf.nn.conv2d(tf.nn.relu(tf.nn.conv2d(x, w1, 1, 'SAME')), w2, 1, 'SAME'))),
  ),
  jax: jaxOf((jax, x, w1, w2) =>
    jax.numpy.square(jaxConv(jax, jax.nn.relu(jaxConv(jax, x, w1, 1)), w2, 1)).mean(),
  ),
};

export default [mlp, cnn];
