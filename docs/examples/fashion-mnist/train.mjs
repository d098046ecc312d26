// Trains a small convolutional network on Fashion-MNIST.
// Usage: node train.mjs [--data FOLDER] [--epochs N] [--seed N]
import { parseArgs } from 'node:util';
import * as tf from 'tensorscope';
import { batches, CLASSES, loadExamples, SIDE } from './data.mjs';

const BATCH = 64;

function readInput() {
  const { values } = parseArgs({
    options: {
      data: { type: 'string', default: '/usr/share/datasets/fashion-mnist' },
      epochs: { type: 'string', default: '2' },
      seed: { type: 'string', default: '1' },
    },
  });
  const [epochs, seed] = ['epochs', 'seed'].map((name) => {
    if (/^\d+$/.test(values[name])) return Number(values[name]);
    throw new Error(`--${name} must be a whole number, not '${values[name]}'.`);
  });
  return { epochs, seed, train: loadExamples(values.data, 'train'), test: loadExamples(values.data, 't10k') };
}

function makeNetwork() {
  const glorot = tf.compat.v1.glorotUniformInitializer();
  const shapes = [
    [3, 3, 1, 16],
    [3, 3, 16, 32],
    [(SIDE / 4) ** 2 * 32, 128],
    [128, CLASSES],
  ];
  const layers = shapes.map((shape) => [tf.Variable(glorot(shape)), tf.Variable(tf.zeros([shape.at(-1)]))]);
  const convolve = (x, [filter, bias]) =>
    tf.nn.maxPool2d(tf.nn.relu(tf.nn.biasAdd(tf.nn.conv2d(x, filter, 1, 'SAME'), bias)), 2, 2, 'VALID');
  const dense = (x, [weights, bias]) => tf.nn.biasAdd(x.matmul(weights), bias);

  function logits(pixels) {
    const images = tf.reshape(tf.cast(pixels, tf.float32).div(255), [-1, SIDE, SIDE, 1]);
    const features = tf.reshape(convolve(convolve(images, layers[0]), layers[1]), [-1, shapes[2][0]]);
    return dense(tf.nn.relu(dense(features, layers[2])), layers[3]);
  }
  return { variables: layers.flat(), logits };
}

/** Redraws one line, where there is a terminal to do so. */
function showProgress(label, fraction, note) {
  if (!process.stdout.isTTY) return;
  const bar = '█'.repeat(Math.round(fraction * 30)).padEnd(30, '░');
  process.stdout.write(
    `\r${fraction < 1 ? `${label} ${bar} ${Math.floor(fraction * 100)}%  ${note}` : ''}\x1b[K`,
  );
}

function main({ epochs, seed, train, test }) {
  tf.random.setSeed(seed);
  const { variables, logits } = makeNetwork();
  const optimizer = new tf.optimizers.Adam();

  const takeStep = tf.function((pixels, labels) => {
    const tape = new tf.GradientTape();
    const loss = tape.record(() =>
      tf.reduceMean(tf.nn.sparseSoftmaxCrossEntropyWithLogits({ labels, logits: logits(pixels) })),
    );
    optimizer.apply(tape.gradient(loss, variables), variables);
    return loss;
  });
  const countRight = tf.function((pixels, labels) =>
    tf.reduceSum(tf.cast(tf.equal(tf.argmax(logits(pixels), 1, tf.int32), labels), tf.int32)),
  );
  const run = (f, batch) =>
    tf.tidy(() =>
      f(...batch.map((array) => tf.constant(array)))
        .numpy()
        .item(),
    );

  for (let epoch = 1; epoch <= epochs; epoch++) {
    const start = performance.now();
    const order = tf.tidy(() => tf.random.shuffle(tf.range(train.labels.length)).numpy().data);
    const steps = Math.ceil(order.length / BATCH);
    let [step, total, right] = [0, 0, 0];
    for (const batch of batches(train, order, BATCH)) {
      // Smaller steps at the very end settle the weights, so the result depends less on the seed.
      if (epoch === epochs && step === Math.floor(steps * 0.8)) optimizer.learningRate = 0.0002;
      total += run(takeStep, batch);
      showProgress(`epoch ${epoch}`, ++step / steps, `loss ${(total / step).toFixed(4)}`);
    }
    const seconds = (performance.now() - start) / 1000;
    for (const batch of batches(test, [...test.labels.keys()], BATCH)) right += run(countRight, batch);
    console.log(
      `epoch ${epoch}: loss ${(total / steps).toFixed(4)}, test accuracy ${((100 * right) / test.labels.length).toFixed(2)}%, ` +
        `${seconds.toFixed(1)} s, heap ${(tf.memory().heapBytes / 2 ** 20).toFixed(0)} MB`,
    );
  }
}

let input;
try {
  input = readInput();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
main(input);
