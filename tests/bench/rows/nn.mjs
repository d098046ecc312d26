// The layers of neural networks.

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

export default [softmax([1000, 1000]), softmax([4096, 10])];
