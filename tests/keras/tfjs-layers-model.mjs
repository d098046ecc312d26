// A layers model as Teachable Machine exports one: Sequentials around a functional model, with Keras 2's spellings.
const dense = (name, units, more) => ({
  class_name: 'Dense',
  config: { name, units, activation: 'linear', use_bias: true, ...more },
});

const features = {
  class_name: 'Model',
  config: {
    name: 'model1',
    layers: [
      {
        name: 'input_1',
        class_name: 'InputLayer',
        config: { name: 'input_1', batch_input_shape: [null, 2], sparse: false },
        inbound_nodes: [],
      },
      { name: 'conv1/dense', ...dense('conv1/dense', 2), inbound_nodes: [[['input_1', 0, 0, {}]]] },
      {
        name: 'leak',
        class_name: 'LeakyReLU',
        config: { name: 'leak', alpha: 0.5 },
        inbound_nodes: [[['conv1/dense', 0, 0, {}]]],
      },
    ],
    input_layers: [['input_1', 0, 0]],
    output_layers: [['leak', 0, 0]],
  },
};

const stack = (name, layers) => ({ class_name: 'Sequential', config: { name, layers } });
const head = dense('dense_Dense1', 1, { batch_input_shape: [null, 2], activation: 'hard_sigmoid' });

export const MODEL_JSON = {
  modelTopology: {
    ...stack('sequential_4', [stack('sequential_1', [features]), stack('sequential_3', [head])]),
    keras_version: 'tfjs-layers 1.3.1',
    backend: 'tensor_flow.js',
  },
  weightsManifest: [
    {
      paths: ['a.bin', 'b.bin'],
      weights: [
        { name: 'dense_Dense1/bias', shape: [1], dtype: 'float32' },
        { name: 'dense_Dense1/kernel', shape: [2, 1], dtype: 'float32' },
        {
          name: 'conv1/dense/kernel',
          shape: [2, 2],
          dtype: 'float32',
          quantization: { dtype: 'uint8', scale: 0.5, min: -1 },
        },
        { name: 'conv1/dense/bias', shape: [2], dtype: 'float32', quantization: { dtype: 'float16' } },
      ],
    },
  ],
};

const bytes = Buffer.concat([
  Buffer.from(Float32Array.of(0.25, 1, 1).buffer),
  Buffer.of(4, 2, 2, 0),
  Buffer.of(0, 0x3c, 0, 0),
]);

/** For the input [1, 2], its dense layer gives [2, -2], `leak` [2, -1], and the model 0.75. */
export const layersModelFiles = (json = MODEL_JSON) => ({
  'model.json': Buffer.from(JSON.stringify(json)),
  'a.bin': bytes.subarray(0, 6),
  'b.bin': bytes.subarray(6),
});
