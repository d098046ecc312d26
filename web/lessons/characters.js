// A character model
// An LSTM reads eight characters and guesses the next. Fed its own guesses, it writes. With so little text, it learns it by heart.
import * as tf from 'tensorscope';

const { Input, Sequential, layers, optimizers } = tf.keras;
tf.keras.utils.setRandomSeed(1);

const text =
  'a tensor flows through a graph, and a gradient flows back. ';
const alphabet = [...new Set(text)];
const encode = (part) => [...part].map((c) => alphabet.indexOf(c));

// Try 2: that is too few to tell "graph" from "gradient".
const span = 8;
const ids = encode(text + text);
const before = [...text].map((_, i) => ids.slice(i, i + span));
const next = [...text].map((_, i) => ids[i + span]);

const model = Sequential([
  Input([span], { dtype: 'int32' }),
  layers.Embedding(alphabet.length, 8),
  layers.LSTM(32),
  layers.Dense(alphabet.length, 'softmax'),
]);
model.compile({
  optimizer: optimizers.Adam(0.02),
  loss: 'sparse_categorical_crossentropy',
  metrics: ['accuracy'],
});
await model.fit(before, next, {
  epochs: 60,
  batchSize: 64,
  verbose: 0,
});

let written = text.slice(0, span);
while (!written.endsWith('.') && written.length < 100) {
  const odds = model.predictOnBatch([encode(written.slice(-span))]);
  written += alphabet[tf.argmax(odds, 1).numpy().item()];
}
console.log(written);
