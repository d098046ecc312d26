// A Keras classifier
// Layers make their own weights, and fit runs the training loop. Its curves appear as it goes; the graph has a scope for each layer.
import * as tf from 'tensorscope';

const { Input, Sequential, layers, optimizers } = tf.keras;
tf.keras.utils.setRandomSeed(1);

// Three rings. A point's class is the ring that it lies on.
const labels = tf.math.floormod(tf.range(600), 3);
const radius = tf.cast(labels, tf.float32).add(0.5);
const angle = tf.random.uniform([600], 0, 2 * Math.PI);
const rings = tf.stack([tf.cos(angle), tf.sin(angle)]).mul(radius);
const points = tf
  .transpose(rings)
  .add(tf.random.normal([600, 2], 0, 0.1));

// Try 2 units, or no activation.
const model = Sequential([
  Input([2]),
  layers.Dense(24, { activation: 'relu', name: 'hidden' }),
  layers.Dense(3, { activation: 'softmax', name: 'odds' }),
]);
model.compile({
  optimizer: optimizers.Adam(0.02),
  loss: 'sparse_categorical_crossentropy',
  metrics: ['accuracy'],
});

// The last fifth is kept out of training, to test on.
await model.fit(points, labels, {
  epochs: 20,
  validationSplit: 0.2,
  verbose: 0,
});

// Look up hidden/kernel for a layer's weights, or hidden for its output.
const odds = model.predict(
  [
    [0, 0.5],
    [-1.5, 0],
    [1.8, 1.8],
  ],
  { verbose: 0 },
);
tf.print('rings', tf.argmax(odds, 1));
