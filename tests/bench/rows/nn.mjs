// The layers of neural networks.
import { traced } from './operations.mjs';
import { conv, depthwise } from './windows.mjs';

function softmax(shape) {
  return {
    name: `softmax, ${shape.join('×')}`,
    inputs: [shape],
    tensorscope: (tf, x) => tf.nn.softmax(x),
    tfjs: (tf, x) => tf.softmax(x),
    jax: (jax, x) => jax.nn.softmax(x),
    onnx: [{ op: 'Softmax', inputs: ['x0'] }],
  };
}

const chain = {
  name: 'six elementwise ops in a chain, 1000×1000',
  inputs: [
    [1000, 1000],
    [1000, 1000],
  ],
  tensorscope: traced((tf, x, y) => tf.nn.relu(x.mul(y).add(x).mul(0.5).sub(y)).add(1)),
  tfjs: (tf, x, y) => tf.tidy(() => tf.add(tf.relu(tf.sub(tf.mul(tf.add(tf.mul(x, y), x), 0.5), y)), 1)),
  jax: (jax, x, y) => jax.nn.relu(x.ref.mul(y.ref).add(x).mul(0.5).sub(y)).add(1),
};

export default [
  softmax([1000, 1000]),
  softmax([4096, 10]),
  conv([1, 56, 56, 64], 3, 64),
  depthwise([1, 112, 112, 32], 3),
  chain,
];
