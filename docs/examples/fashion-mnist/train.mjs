// Trains a small convolutional network on Fashion-MNIST.
// Usage: node train.mjs [--data FOLDER] [--epochs N] [--seed N]
import * as tf from 'tensorscope';
import { readInput } from './input.mjs';

const { Input, Sequential, callbacks, layers } = tf.keras;
const { epochs, seed, train, test } = readInput();
tf.keras.utils.setRandomSeed(seed);

const model = Sequential([
  Input([28, 28, 1]),
  layers.Rescaling(1 / 255),
  layers.Conv2D(16, 3, { padding: 'same', activation: 'relu' }),
  layers.MaxPooling2D(),
  layers.Conv2D(32, 3, { padding: 'same', activation: 'relu' }),
  layers.MaxPooling2D(),
  layers.Flatten(),
  layers.Dense(128, 'relu'),
  layers.Dense(10, 'softmax'),
]);
model.compile({ optimizer: 'adam', loss: 'sparse_categorical_crossentropy', metrics: ['accuracy'] });

// Smaller steps in the last epoch settle the weights, so the result depends less on the seed.
const slowDown = callbacks.LearningRateScheduler((epoch) => (epoch && epoch === epochs - 1 ? 0.0005 : 0.002));
const logMemory = { onEpochEnd: (_, logs) => (logs.heap_mb = tf.memory().heapBytes / 2 ** 20) };
await model.fit(train.images, train.labels, {
  epochs,
  batchSize: 64,
  validationData: [test.images, test.labels],
  callbacks: [slowDown, logMemory],
});
