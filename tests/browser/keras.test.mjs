// Keras models in the playground: their drawings, their values, and the curves of `fit`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seriousFindings, useSite } from '../support/playground.mjs';

const site = useSite();

const MODEL = `const { Input, Sequential, layers } = tf.keras;
const model = Sequential([
  Input([2]),
  layers.Dense(2, { name: 'first', kernelInitializer: 'ones' }),
  layers.Dense(1, { name: 'second', kernelInitializer: 'ones', useBias: false }),
]);
`;
const COMPILED = `${MODEL}model.compile({ optimizer: tf.keras.optimizers.SGD(0.001), loss: 'mse', metrics: ['mae'] });\n`;
const WIRING = {
  inputs: [],
  'first/kernel': [],
  'first/bias': [],
  'first/output': ['inputs:0', 'first/kernel:0', 'first/bias:0'],
  'second/kernel': [],
  'second/output': ['first/output:0', 'second/kernel:0'],
  outputs: ['second/output:0'],
};

const wiringIn = (bench) =>
  bench.graph.evaluate((view) =>
    Object.fromEntries(view.description.nodes.map(({ name, inputs }) => [name, inputs])),
  );

async function run(t, code) {
  const bench = await site.visit(t, '#scratch');
  await bench.run(code);
  return bench;
}

async function valueAt(bench, asked, name) {
  await bench.lookUp(asked);
  return bench.inspected(name);
}

test('a model that was only built has a scope for each layer, with weights and no outputs', async (t) => {
  const bench = await run(t, MODEL);
  assert.deepEqual(await wiringIn(bench), WIRING);
  assert.deepEqual(await bench.valueOf('second/kernel:0'), [1, 1]);
  await bench.lookUp('first');
  await bench.shows('.inspector', 'The model has no data yet');
});

test('a model shows what each layer gave in its latest call', async (t) => {
  const bench = await run(t, `${MODEL}for (let i = 1; i <= 9; i++) model([[i, 1]]);`);
  assert.deepEqual(await wiringIn(bench), WIRING);
  assert.deepEqual(await valueAt(bench, 'first', 'first/output:0'), [10, 10]);
  assert.deepEqual(await valueAt(bench, 'model.layers[1]', 'second/output:0'), [20]);
  assert.deepEqual(await valueAt(bench, 'model.layers[0].bias', 'first/bias:0'), [0, 0]);
});

test('a subclassed model is joined through the ops between its layers, shared and nested ones included', async (t) => {
  const bench = await run(
    t,
    `const { layers, Model, Sequential } = tf.keras;
class Net extends Model {
  w = tf.Variable([0.5], { name: 'w' });
  twice = layers.Rescaling(2, { name: 'twice' });
  block = Sequential([layers.Dense(1, { name: 'sum', kernelInitializer: 'ones', useBias: false })], { name: 'block' });
  call(x) {
    return this.block(this.twice(this.twice(x)).add(x)).mul(this.w);
  }
}
const model = new Net();
model.predict([[1, 2]], { verbose: 0 });`,
  );
  assert.deepEqual(await wiringIn(bench), {
    inputs: [],
    'twice/output': ['inputs:0'],
    'twice/output_1': ['twice/output:0'],
    'block/sum/kernel': [],
    'block/sum/output': ['twice/output_1:0', 'inputs:0', 'block/sum/kernel:0'],
    'block/output': ['block/sum/output:0'],
    w: [],
    outputs: ['block/output:0', 'w:0'],
  });
  assert.deepEqual(await bench.valueOf('block/sum/output:0'), [15]);
  assert.deepEqual(await valueAt(bench, 'model.w', 'w:0'), [0.5]);
});

test('a layer on its own is drawn in its scope among the eager ops', async (t) => {
  const bench = await run(t, `tf.keras.layers.LayerNormalization({ name: 'norm' })([[1, 2]]);`);
  const names = Object.keys(await wiringIn(bench));
  assert.ok(names.includes('norm/gamma'), names.join());
  assert.deepEqual(
    names.filter((name) => name.startsWith('later_passes')),
    [],
  );
});

test('fit plots its losses and metrics, and leaves the trained weights and the last batch', async (t) => {
  const bench = await run(
    t,
    `${COMPILED}const data = [[[1, 2], [3, 4]], [1, 2]];
await model.fit(...data, { epochs: 3, batchSize: 1, verbose: 0 });
const { history } = await model.fit(...data, { epochs: 2, validationData: [[[5, 6]], [0]], verbose: 0 });
console.log(JSON.stringify([history.val_loss[1], ...model.layers[1].kernel.numpy().data]));`,
  );
  const [loss, ...kernel] = JSON.parse(await bench.printed());
  await bench.shows('figure:has-text("sequential/val_loss")', `${Number(loss.toPrecision(4))} at step 8`);
  assert.deepEqual(
    await bench.page.locator('figcaption strong').allTextContents(),
    ['loss', 'mae', 'val_loss', 'val_mae'].map((name) => `sequential/${name}`),
  );
  assert.deepEqual(await seriousFindings(bench.page), []);

  await bench.button('Show the graph and inspector').click();
  assert.deepEqual(await wiringIn(bench), WIRING);
  await bench.shows('.message', 'Outputs are from the latest run of test_step');
  assert.deepEqual(await bench.valueOf('second/kernel:0'), kernel);
  assert.deepEqual(await bench.valueOf('inputs:0'), [5, 6]);

  await bench.page.getByRole('combobox', { name: 'Graph' }).selectOption('Eager ops');
  const eager = Object.keys(await wiringIn(bench));
  assert.deepEqual(
    eager.filter((name) => /shuffle|divide/.test(name)),
    [],
  );
});

for (const fit of ['await model.fit', 'model.fitSync']) {
  test(`an endless ${fit} plots as it goes, and can be stopped`, async (t) => {
    const bench = await site.visit(t, '#scratch');
    await bench.start(`${COMPILED}${fit}([[1, 2]], [1], { epochs: 1e9, verbose: 0 });`);
    await bench.shows('figure', /sequential\/loss.* at step \d{3}/);
    await bench.button('Stop').click();
    await bench.ended();
    assert.ok(await bench.page.locator('.plot path').first().isVisible());
  });
}

test('a recurrent layer shows the gates of a short sequence, and is one op for a long one', async (t) => {
  const bench = await run(
    t,
    `const layer = tf.keras.layers.LSTM(2);
const run = tf.function((x) => layer(x));
for (const steps of [3, 40]) {
  const types = run.getConcreteFunction(tf.ones([1, steps, 1])).graph.getOperations().map(({ type }) => type);
  console.log(['Sigmoid', 'Recurrence'].map((wanted) => types.filter((type) => type === wanted).length).join());
}`,
  );
  assert.equal(await bench.printed(), '9,0\n0,1');
});
