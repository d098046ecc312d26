// What the library exports: each is written to a folder, and gives the outputs that its signature should have.
import * as tf from 'tensorscope';

const { Input, Model, Sequential, layers } = tf.keras;
const pattern = (...shape) =>
  tf
    .reshape(
      tf.sin(
        tf.range(
          shape.reduce((a, b) => a * b),
          { dtype: tf.float32 },
        ),
      ),
      shape,
    )
    .numpy()
    .tolist();
const listed = (tensor) => tensor.numpy().tolist();

async function exported(model, folder, feeds, x = tf.constant(Object.values(feeds)[0])) {
  const outputs = [model(x)].flat().map((y, i) => [`output_${i}`, listed(y)]);
  await model.export(folder);
  return { feeds, outputs: Object.fromEntries(outputs), function: Array.isArray(x) ? null : 'serve' };
}

export const EXPORTS = {
  convolution(folder) {
    const model = new Sequential([
      Input([6, 6, 2], { name: 'image' }),
      layers.Conv2D(3, 3, { activation: 'relu' }),
      layers.BatchNormalization(),
      layers.MaxPooling2D(),
      layers.Dropout(0.5),
      layers.Flatten(),
      layers.Dense(2, { activation: 'softmax' }),
    ]);
    return exported(model, folder, { image: pattern(2, 6, 6, 2) });
  },
  sequence(folder) {
    const tokens = Input([null], { dtype: 'int32', name: 'tokens' });
    const states = layers.Bidirectional(layers.LSTM(2, { returnSequences: true }))(
      layers.Embedding(7, 3, { maskZero: true })(tokens),
    );
    const attended = layers.LayerNormalization()(layers.MultiHeadAttention(2, 2)(states, states));
    return exported(new Model(tokens, layers.GRU(2)(attended)), folder, { tokens: [[1, 5, 2, 0]] });
  },
  pair(folder) {
    const [z, a] = [Input([2], { name: 'z' }), Input([2], { name: 'a' })];
    const model = new Model([z, a], [layers.Subtract()([z, a]), layers.Dense(1)(a)]);
    const feeds = { z: [[1.5, 2]], a: [[0.5, 7]] };
    return exported(model, folder, feeds, [tf.constant(feeds.z), tf.constant(feeds.a)]);
  },
  async lookup(folder) {
    const table = new tf.lookup.StaticHashTable(
      new tf.lookup.KeyValueTensorInitializer(['milk', 'tea'], [1.5, 2.5]),
      0.5,
    );
    const price = tf.function((text) => table.lookup(text), [tf.TensorSpec([null], tf.string)]);
    await tf.savedModel.save({ price }, folder);
    return { feeds: { text: ['tea', '?'] }, outputs: { output_0: [2.5, 0.5] }, function: 'price' };
  },
  async counter(folder) {
    const module = new tf.Module();
    const [scale, stray] = [tf.constant([1.5, 2]), tf.Variable(10.5)];
    module.total = tf.Variable(1.5);
    const add = (amount) => {
      tf.whileLoop(
        (i) => i.less(2),
        (i) => [(module.total.assignAdd(amount), i.add(1))],
        [tf.constant(0)],
      );
      return {
        total: tf.cond(
          amount.greater(0),
          () => module.total.mul(scale),
          () => scale,
        ),
        other: stray.add(amount),
      };
    };
    module.add = tf.function(add, [tf.TensorSpec([])]);
    await tf.savedModel.save(module, folder);
    return { feeds: { amount: 2 }, outputs: { total: [8.25, 11], other: 12.5 }, function: 'add' };
  },
};
