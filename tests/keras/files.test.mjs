// Keras's files. Real Keras wrote the fixtures: see tests/recorder/keras_files.py and keras2_files.py.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import * as tf from 'tensorscope';
import { assertAgrees, checkFile, customObjects, readCase } from '../support/keras-files.mjs';
import { assertNear, noise } from './near.mjs';
import { layersModelFiles, MODEL_JSON } from './tfjs-layers-model.mjs';

const { Input, Sequential, callbacks, layers, models } = tf.keras;
const fixtures = fileURLToPath(new URL('fixtures', import.meta.url));
const fixture = (path) => readFileSync(join(fixtures, path));
const scratch = mkdtempSync(join(tmpdir(), 'keras-files-'));
after(() => rmSync(scratch, { recursive: true }));

const small = (units = 2) =>
  Sequential([Input([3]), layers.Dense(4, { name: 'first' }), layers.Dense(units, { name: 'last' })]);

/** A fixture's archive, with a change to its config's layers. */
function edited(change) {
  const files = unzipSync(fixture('trained-adam/model.keras'));
  const config = JSON.parse(Buffer.from(files['config.json']));
  change(config.config.layers, config);
  return zipSync({ ...files, 'config.json': Buffer.from(JSON.stringify(config)) });
}

describe("a file gives Keras's values, at an inner layer and after a further step, and again once it is saved", () => {
  for (const name of readdirSync(fixtures)) {
    const folder = join(fixtures, name);
    for (const file of readdirSync(folder).filter((other) => other.startsWith('model.')))
      test(`${name}/${file}`, async () => {
        const model = await checkFile(folder, file);
        const { x, output, afterStep } = readCase(folder);
        for (const ending of ['keras', 'h5']) {
          const again = await models.loadModel(await model.save(join(scratch, `again.${ending}`)), {
            customObjects,
          });
          assertAgrees(again(x), output);
          if (!afterStep) continue;
          again.trainOnBatch(x, x.at(':, :2'));
          assertAgrees(again(x), afterStep, 1e-5);
        }
      });
  }
});

test('any stack of layers comes back from each format', () => {
  const makers = [
    () => layers.Dense(2),
    () => layers.Dense(3, { useBias: false, trainable: false }),
    () => layers.BatchNormalization(),
    () => layers.Conv1D(2, 1),
    () => layers.Bidirectional(layers.GRU(1, { returnSequences: true })),
    () => Sequential([layers.PReLU(), layers.Dense(2)]),
  ];
  const picks = fc.array(fc.constantFrom(...makers), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(picks, fc.constantFrom('keras', 'h5'), async (chosen, ending) => {
    const model = Sequential([Input([2, 3]), ...chosen.map((make) => make())]);
    const x = noise([1, 2, 3]);
    assertNear((await models.loadModel(await model.save(join(scratch, `any.${ending}`))))(x), model(x));
    const twin = models.cloneModel(model);
    await twin.loadWeights(await model.saveWeights());
    assertNear(twin(x), model(x));
  });
  return fc.assert(property, { seed: 1, numRuns: 15 });
});

test('a weight that is read in pieces is whole', async () => {
  const model = Sequential([Input([700]), layers.Dense(500)]);
  const again = await models.loadModel(await model.save());
  assert.deepEqual(again.getWeights()[0].data, model.getWeights()[0].data);
});

test('a layer that two models share stays one layer', async () => {
  const model = await models.loadModel(fixture('tangled/model.keras'));
  assert.equal(model.getLayer('shared'), model.getLayer('base').getLayer('shared'));
});

describe('a TF.js layers model', () => {
  test('is fed and fetched by the names of its layers', async () => {
    const model = await tf.io.loadModel(layersModelFiles());
    const feeds = { [model.inputs[0].name]: [[1, 2]] };
    assert.deepEqual(model.predict([[1, 2]]).tolist(), [[0.75]]);
    assert.deepEqual(model.run(feeds, 'conv1/dense').tolist(), [[2, -2]]);
    assert.deepEqual(model.run(feeds, 'leak').tolist(), [[2, -1]]);
    assert.deepEqual(model.run(feeds, 'sequential_1/model1/conv1_dense').tolist(), [[2, -2]]);
    assert.deepEqual(model.run({ leak: [[-0.25, 0]] }, 'dense_Dense1').tolist(), [[0.5]]);
  });

  test('may be in camelCase', async () => {
    const camel = (word) => word.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
    const text = JSON.stringify(MODEL_JSON).replace(/"\w+":|"hard_sigmoid"/g, camel);
    const model = await tf.io.loadModel(layersModelFiles(JSON.parse(text)));
    assert.deepEqual(model.predict([[1, 2]]).tolist(), [[0.75]]);
  });

  test('needs all of its shards', async () => {
    const { 'b.bin': last, ...others } = layersModelFiles();
    await assert.rejects(models.loadModel(others), /the shard 'b.bin' is missing/);
    await assert.rejects(
      models.loadModel({ ...others, 'b.bin': last.subarray(1) }),
      /19 bytes, but the model lists 20.*truncated/,
    );
  });
});

describe('custom objects', () => {
  const { Block, Net } = customObjects;

  test('a layer is supplied by name', async () => {
    const model = Sequential([Input([3]), new Block({ name: 'mine' })]);
    const bytes = await model.save();
    await assert.rejects(models.loadModel(bytes), /mine: there is no layer named 'Block'.*customObjects/);
    class Renamed extends Block {}
    const x = noise([2, 3]);
    assertNear((await models.loadModel(bytes, { customObjects: { Block: Renamed } }))(x), model(x));
  });

  test('so is a subclassed model', async () => {
    const [model, x] = [new Net(), noise([2, 3])];
    const y = model(x);
    const loaded = await tf.io.loadModel(await model.save(), { customObjects });
    assertNear(loaded.predict(x), y);
  });

  test("a Lambda's code is never run, and a function can take its place", async () => {
    const code = { class_name: '__lambda__', config: { code: '4wEAAAA=', defaults: null, closure: null } };
    const bytes = edited((list) =>
      list.push({ class_name: 'Lambda', config: { name: 'twice', function: code } }),
    );
    await assert.rejects(
      models.loadModel(bytes),
      /the Lambda layer 'twice' holds Python code, which is never run/,
    );
    const model = await models.loadModel(bytes, { customObjects: { twice: (x) => x.mul(2) } });
    const { x, output } = readCase(join(fixtures, 'trained-adam'));
    assertAgrees(model(x).div(2), output);
  });

  test('an unknown loss leaves the model uncompiled, and says so', async (t) => {
    const warn = t.mock.method(console, 'warn', () => {});
    const model = await models.loadModel(edited((_, config) => (config.compile_config.loss = 'my_loss')));
    assert.equal(model.compiled, false);
    assert.match(warn.mock.calls[0].arguments[0], /not compiled.*my_loss/);
  });
});

describe('loadWeights', () => {
  test("takes Keras 2's weights files", async () => {
    const folder = join(fixtures, 'keras2-early-pictures');
    const model = models.cloneModel(await models.loadModel(join(folder, 'model.h5')));
    await model.loadWeights(join(folder, 'weights.h5'));
    const { x, output } = readCase(folder);
    assertAgrees(model(x), output);
  });

  test('changes nothing if a weight does not fit, unless told to skip it', async (t) => {
    const [source, model] = [small(), small(5)];
    const [bytes, before] = [await source.saveWeights(), model.getWeights()];
    await assert.rejects(
      model.loadWeights(bytes),
      /'kernel' of the layer 'last' has shape \(4, 5\), but the file's has \(4, 2\)/,
    );
    assertNear(model.getWeights(), before);
    t.mock.method(console, 'warn', () => {});
    await model.loadWeights(bytes, { skipMismatch: true });
    assertNear(model.getWeights(), [...source.getWeights().slice(0, 2), ...before.slice(2)]);
  });

  test('goes by name if asked', async () => {
    const [source, model] = [small(), Sequential([Input([4]), layers.Dense(2, { name: 'last' })])];
    const bytes = await source.save(join(scratch, 'named.h5'));
    await assert.rejects(model.loadWeights(bytes), /1 layers with weights, but the file has 2.*byName/);
    await model.loadWeights(bytes, { byName: true });
    assertNear(model.getWeights(), source.getWeights().slice(2));
  });
});

test('a bad file is refused with its cause', async () => {
  const refused = (source, pattern) => assert.rejects(models.loadModel(source), pattern);
  await refused(fixture('tangled/model.keras').subarray(0, 9000), /zip archive is truncated/);
  await refused(
    fixture('tangled/model.h5').subarray(0, 9000),
    /HDF5 file is cut short: it should have \d+ bytes/,
  );
  const zeroed = fixture('trained-adam/model.h5');
  const heap = zeroed.indexOf('GCOL');
  await refused(zeroed.fill(0, heap + 16, heap + 32), /HDF5 file is damaged/);
  await refused(fixture('trained-adam/model.weights.h5'), /only weights.*loadWeights/);
  await refused(
    edited((list) => (list[1].class_name = 'ConvLSTM2D')),
    /hidden: there is no layer named 'ConvLSTM2D'/,
  );
  await refused(
    edited((list) => (list[1].config.units = 1e8)),
    /kernel' of shape \(3, 100000000\), the model is larger than/,
  );
  await refused(
    edited((list) => (list[2].config.units = 3)),
    /the layer 'out' has shape \(3, 3\)/,
  );
});

test('a file cannot have another file read, or an op of the host run', async () => {
  const adding = (layer) => models.loadModel(edited((list) => list.push(layer)));
  const vocabulary = join(fixtures, 'custom/case.json');
  for (const class_name of ['StringLookup', 'string_lookup'])
    await assert.rejects(
      adding({ class_name, config: { name: 'words', vocabulary } }),
      /'words' names a vocabulary file/,
    );
  const config = { name: 'call', node_def: { op: 'HostCall' }, constants: {} };
  await assert.rejects(adding({ class_name: 'TensorFlowOpLayer', config }), /call: it calls the op HostCall/);
});

test('a failed save leaves the old file whole', async (t) => {
  const [model, folder] = [small(), mkdtempSync(join(scratch, 'full-'))];
  const path = join(folder, 'model.keras');
  const old = await model.save(path);
  await assert.rejects(model.save(path, { overwrite: false }), /it exists/);
  await assert.rejects(model.save(join(folder, 'model')), /must end in .keras or .h5/);
  const disk = tf.io.setFileSystem(null);
  t.after(() => tf.io.setFileSystem(disk));
  function write(file, bytes) {
    disk.write(file, bytes.subarray(0, 100));
    throw Object.assign(new Error('no space left'), { code: 'ENOSPC' });
  }
  tf.io.setFileSystem({ ...disk, write });
  await assert.rejects(small().save(path), /no space left/);
  assert.deepEqual(readdirSync(folder), ['model.keras']);
  assert.deepEqual(new Uint8Array(readFileSync(path)), old);
});

test('ModelCheckpoint saves each epoch, the best, or every few batches', async () => {
  const [model, folder] = [small(), mkdtempSync(join(scratch, 'run-'))];
  model.compile('sgd', 'mse');
  const scores = [2, 1, 3];
  let best;
  function onEpochEnd(epoch, logs) {
    logs.val_loss = scores[epoch];
    if (epoch === 1) best = model.getWeights();
  }
  const savers = [
    callbacks.ModelCheckpoint(join(folder, '{epoch:02d}-{val_loss:.1f}.keras')),
    callbacks.ModelCheckpoint(join(folder, 'best.weights.h5'), { saveBestOnly: true, saveWeightsOnly: true }),
    callbacks.ModelCheckpoint(join(folder, 'at-{epoch}-{batch}.h5'), { saveFreq: 5 }),
  ];
  await model.fit(noise([4, 3]), noise([4, 2]), {
    epochs: 3,
    batchSize: 2,
    verbose: 0,
    callbacks: [{ onEpochEnd }, ...savers],
  });
  assert.deepEqual(readdirSync(folder), [
    '01-2.0.keras',
    '02-1.0.keras',
    '03-3.0.keras',
    'at-3-1.h5',
    'best.weights.h5',
  ]);
  await model.loadWeights(join(folder, 'best.weights.h5'));
  assertNear(model.getWeights(), best);
});
