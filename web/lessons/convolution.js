// A convolutional network
// A filter slides over the picture, so it finds a stroke wherever that is. Look up strokes to see what each filter found.
import * as tf from 'tensorscope';

const { Input, Sequential, layers, optimizers } = tf.keras;
tf.keras.utils.setRandomSeed(1);

// Each picture has one stroke, at a random place, under noise.
const signs = ['-', '|', '\\', '/'];
const slopes = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];
function draw(count) {
  const labels = Array.from({ length: count }, (_, i) => i % 4);
  const centres = tf.random.uniform([count, 2], 2, 10, tf.int32);
  const spots = centres
    .numpy()
    .tolist()
    .flatMap(([y, x], i) => {
      const [down, right] = slopes[labels[i]];
      return [-2, -1, 0, 1, 2].map((t) => [
        i,
        y + t * down,
        x + t * right,
        0,
      ]);
    });
  const noise = tf.random.uniform([count, 12, 12, 1], 0, 0.3);
  const ink = tf.ones([spots.length]);
  return [tf.tensorScatterNdUpdate(noise, spots, ink), labels];
}
const [pictures, labels] = draw(320);

const model = Sequential([
  Input([12, 12, 1]),
  layers.Conv2D(8, 3, { activation: 'relu', name: 'strokes' }),
  layers.MaxPooling2D(2),
  layers.Conv2D(16, 3, { activation: 'relu' }),
  layers.GlobalMaxPooling2D(),
  layers.Dense(4, 'softmax'),
]);
model.compile({
  optimizer: optimizers.Adam(0.01),
  loss: 'sparse_categorical_crossentropy',
  metrics: ['accuracy'],
});
await model.fit(pictures, labels, { epochs: 12, verbose: 0 });

const [unseen] = draw(8);
tf.summary.image('new pictures', unseen, { maxOutputs: 8 });
const guesses = tf.argmax(model(unseen), 1).numpy().tolist();
console.log(guesses.map((guess) => signs[guess]).join(' '));
