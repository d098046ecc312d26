// The layers of neural networks.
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

export default [
  softmax([1000, 1000]),
  softmax([4096, 10]),
  conv([1, 56, 56, 64], 3, 64),
  depthwise([1, 112, 112, 32], 3),
];
