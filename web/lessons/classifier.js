// A classifier
// No straight line parts two spirals, but a network with hidden layers can bend its boundary. Watch it do so as the loss falls.
import * as tf from 'tensorscope';

tf.random.setSeed(1);
const labels = tf.math.floormod(tf.range(200), 2);
const radius = tf.linspace(0.1, 0.9, 200);
const half = tf.cast(labels, tf.float32).mul(Math.PI);
const angle = radius.mul(8).add(half);
const arms = tf.stack([tf.sin(angle), tf.cos(angle)]).mul(radius);
const points = tf.transpose(arms);

// Try 3 units, or tf.tanh in place of tf.nn.relu.
const units = 16;
const weights = (shape) =>
  tf.Variable(tf.random.normal(shape, { stddev: shape[0] ** -0.5 }));
const [w1, b1] = [weights([2, units]), weights([units])];
const [w2, b2] = [weights([units, units]), weights([units])];
const w3 = weights([units, 2]);
const variables = [w1, b1, w2, b2, w3];

function predict(x) {
  const first = tf.nn.relu(x.matmul(w1).add(b1));
  return tf.nn.relu(first.matmul(w2).add(b2)).matmul(w3);
}

// tf.function turns the step into a graph once, and then runs that.
const optimizer = new tf.optimizers.Adam(0.01);
const train = tf.function(() => {
  const tape = new tf.GradientTape();
  const loss = tape.record(() =>
    tf.reduceMean(
      tf.nn.sparseSoftmaxCrossEntropyWithLogits(
        labels,
        predict(points),
      ),
    ),
  );
  optimizer.apply(tape.gradient(loss, variables), variables);
  tf.summary.scalar('loss', loss, optimizer.iterations);
});

// Colour each pixel by its predicted class, and stamp the points on top.
const side = 96;
const axis = tf.linspace(-0.99, 0.99, side);
const pixels = tf.stack(tf.meshgrid(axis, axis, { indexing: 'ij' }), 2);
const spots = tf.cast(points.add(1).mul(side / 2), tf.int32);
const colours = tf.constant([
  [0, 0.3, 0.7],
  [0.75, 0.3, 0],
]);
const draw = tf.function(() => {
  const odds = tf.nn.softmax(predict(tf.reshape(pixels, [-1, 2])));
  const pale = odds.matmul(colours).mul(0.45).add(0.6);
  const picture = tf.tensorScatterNdUpdate(
    tf.reshape(pale, [side, side, 3]),
    spots,
    tf.gather(colours, labels),
  );
  tf.summary.image('boundary', picture.at(null), optimizer.iterations);
  tf.summary.tensor('hidden weights', w2, optimizer.iterations);
});

for (let frame = 0; frame < 80; frame++) {
  for (let i = 0; i < 2; i++) train();
  draw();
  // Without a pause it would be over before you could see it.
  await new Promise((resume) => setTimeout(resume, 40));
}

const guesses = tf.argmax(predict(points), 1, tf.int32);
const right = tf.math.countNonzero(tf.equal(guesses, labels));
console.log(`${right.numpy()} of 200 points are on the right side`);
