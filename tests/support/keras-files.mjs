// Compares a folder that tests/recorder/keras_files.py or keras2_files.py wrote with what Keras computed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from 'tensorscope';

const { Dense, Layer } = tf.keras.layers;

class Block extends Layer {
  innerDense = Dense(3);
  build() {
    this.gain = this.addWeight([3], { name: 'gain' });
  }
  call(x) {
    return this.innerDense(x).mul(this.gain);
  }
}

class Net extends tf.keras.Model {
  block = new Block();
  stack = [Dense(2), Dense(2)];
  top = Dense(1);
  call(x) {
    return [this.block, ...this.stack, this.top].reduce((y, layer) => layer(y), x);
  }
}

/** As in tests/recorder/keras_file_models.py. */
export const customObjects = { Block, Net, twice: (x) => x.mul(2) };

export function readCase(folder) {
  const recorded = JSON.parse(readFileSync(join(folder, 'case.json'), 'utf8'));
  const inputs = recorded.inputs.map(({ values, dtype, shape }) =>
    tf.constant(dtype === 'bool' ? values.map(Boolean) : values, dtype, shape),
  );
  return { ...recorded, inputs, x: inputs.length > 1 ? inputs : inputs[0] };
}

export function assertAgrees(actual, { shape, values }, tolerance = 1e-4) {
  const array = [actual].flat()[0];
  const { data, shape: actualShape } = array.numpy?.() ?? array;
  assert.deepEqual([...actualShape], shape);
  const allowed = tolerance * values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-3);
  values.forEach((value, i) =>
    assert.ok(Math.abs(Number(data[i]) - value) <= allowed, `element ${i} is ${data[i]}, not ${value}`),
  );
}

/** Checks a file through the graph and as a Keras model, and gives that with the file's weights and state. */
export async function checkFile(folder, file, tolerance) {
  const { inputs, x, output, inner, innerOutput, afterStep } = readCase(folder);
  const open = async () => {
    if (!file.endsWith('.weights.h5'))
      return tf.keras.models.loadModel(join(folder, file), { customObjects });
    const model = await tf.keras.models.loadModel(join(folder, 'model.keras'), { customObjects });
    for (const variable of [...model.weights, ...(model.optimizer?.variables ?? [])])
      variable.assign(tf.zerosLike(variable));
    await model.loadWeights(join(folder, file));
    return model;
  };
  if (!file.endsWith('.weights.h5')) {
    const loaded = await tf.io.loadModel(join(folder, file), { customObjects });
    const feeds = Object.fromEntries(loaded.inputs.map(({ name }, i) => [name, inputs[i]]));
    assertAgrees(loaded.run(feeds, loaded.outputs[0].name), output, tolerance);
    assertAgrees(loaded.run(feeds, inner), innerOutput, tolerance);
  }
  const model = await open();
  assertAgrees(model(x, { training: false }), output, tolerance);
  if (!afterStep) return model;
  model.trainOnBatch(x, x.at(':, :2'));
  assertAgrees(model(x), afterStep, 1e-5);
  return open();
}
