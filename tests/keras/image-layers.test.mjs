// What the recorded cases cannot show of convolution, pooling, normalisation and preprocessing layers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { assertNear, noise } from './near.mjs';

const { Input, layers } = tf.keras;

const WINDOWS = {
  Conv1D: [2, 2, { padding: 'causal' }],
  Conv2D: [2, 2, { strides: 2 }],
  Conv3D: [2, 2, {}],
  Conv2DTranspose: [2, 3, { strides: 2, padding: 'same' }],
  DepthwiseConv1D: [2, { depthMultiplier: 2 }],
  SeparableConv2D: [2, 2, {}],
  MaxPool2D: [2, {}],
  AvgPool3D: [2, { padding: 'same' }],
};

for (const [name, args] of Object.entries(WINDOWS)) {
  test(`${name} gives the same with the channels first, and at unknown sizes`, () => {
    const sizes = [4, 5, 3].slice(0, Number(/\d/.exec(name)));
    const x = noise([2, ...sizes, 3]);
    const toFirst = (y) => tf.transpose(y, [0, sizes.length + 1, ...sizes.map((_, i) => i + 1)]);
    const last = layers[name](...args);
    const first = layers[name](...args.slice(0, -1), { ...args.at(-1), dataFormat: 'channels_first' });
    for (const [layer, input] of [
      [last, x],
      [first, toFirst(x)],
    ]) {
      layer(input);
      layer.setWeights(layer.weights.map(({ shape }) => noise(shape)));
    }
    assertNear(first(toFirst(x)), toFirst(last(x)));
    const inputSignature = [tf.TensorSpec([null, ...sizes.map(() => null), 3])];
    assertNear(tf.function((y) => last(y), { inputSignature })(x), last(x));
    assert.equal(last(Input([...sizes.map(() => null), 3])).shape.at(-1), last(x).shape.at(-1));
  });
}

test('a dilated transposed convolution is the gradient of the plain one', () => {
  const [plain, transposed] = [
    layers.Conv2D(3, 2, { dilationRate: 2 }),
    layers.Conv2DTranspose(1, 2, { dilationRate: 2 }),
  ];
  const [x, dy] = [noise([1, 5, 5, 1]), noise([1, 3, 3, 3])];
  const tape = new tf.GradientTape();
  const total = tape.record(() => {
    tape.watch(x);
    return tf.reduceSum(plain(x).mul(dy));
  });
  transposed.build(dy.shape);
  transposed.kernel.assign(plain.kernel);
  assertNear(transposed(dy), tape.gradient(total, x));
});

test('image layers work where sizes are unknown', () => {
  const x = noise([2, 5, 7, 1]);
  const makers = [
    () => layers.CenterCrop(3, 3),
    () => layers.Resizing(3, 3, { padToAspectRatio: true }),
    () => layers.RandomCrop(3, 3, 1),
    () => layers.RandomRotation(0.3, { seed: 1 }),
    () => layers.BatchNormalization(),
  ];
  for (const make of makers) {
    const [layer, inputSignature] = [make(), [tf.TensorSpec([null, null, null, 1])]];
    const traced = tf.function((images) => layer(images, { training: true }), { inputSignature });
    assertNear(traced(x), make()(x, { training: true }));
  }
});

test('adapt learns the same from an array, a tensor and uneven batches, and frees only its own', () => {
  const rows = [
    [1, 1e6],
    [2, 1e6 + 2],
    [6, 1e6 + 4],
  ];
  const batches = [tf.constant(rows.slice(0, 1)), tf.constant(rows.slice(1))];
  function* labelled() {
    for (const batch of batches) yield [batch, tf.zeros([1])];
  }
  const sources = [rows, tf.constant(rows), tf.constant(rows).numpy(), batches, labelled()];
  sources.push(tf.data.Dataset.fromTensorSlices(rows), tf.data.Dataset.fromTensorSlices(rows).batch(2));
  for (const data of sources) {
    const layer = layers.Normalization();
    layer.adapt(data);
    assertNear([layer.mean, layer.variance], [[[3, 1e6 + 2]], [[14 / 3, 8 / 3]]]);
  }
  assert.deepEqual(batches[0].numpy().tolist(), [rows[0]]);
});

test('mistakes are refused with the name of the layer and the way out', () => {
  const images = noise([1, 2, 2, 3]);
  assert.throws(
    () => layers.Conv2D(1, 3, { name: 'third' })(images),
    /third: its window spans \[3, 3\].*padding 'same'/,
  );
  assert.throws(() => layers.MaxPooling2D(3)(Input([2, 2, 3])), /its window spans/);
  assert.throws(() => layers.Conv2D(1, 2)(noise([1, 4, 4])), /at least 4 axes/);
  assert.throws(() => layers.Conv2D(2, 2, { groups: 2 })(images), /must divide both the 3 input channels/);
  assert.throws(() => layers.Conv2D(1, 2, 2, { dilationRate: 2 }), /cannot both be above 1/);
  assert.throws(() => layers.Conv2D(1, 2, { padding: 'causal' }), /padding must be one of/);
  assert.throws(() => layers.GroupNormalization(2)(images), /must divide its input's 3 channels/);
  assert.throws(() => layers.LayerNormalization(4)(images), /axis is 4/);
  assert.throws(() => layers.RandomRotation(45), /factor must be a number from -1 to 1/);
  assert.throws(() => layers.Normalization({ mean: 1 }), /both mean and variance/);
  assert.throws(() => layers.Normalization().adapt([]), /at least one sample/);
  assert.throws(
    () => layers.Normalization().adapt([tf.ones([2, 2]), tf.ones([2, 3])]),
    /statistics of shape \(2,\)/,
  );
});
