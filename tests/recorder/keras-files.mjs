// Checks every file that keras_files.py saved in a folder, and writes each model again for Keras to open.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from 'tensorscope';
import { checkFile } from '../support/keras-files.mjs';

const [root, word = ''] = process.argv.slice(2);
const unmet = new Set(
  Object.keys(tf.keras.layers).filter((name) => tf.keras.layers[name].name === name && /^[A-Z]/.test(name)),
);
let [passed, failed] = [0, 0];

for (const name of readdirSync(root).filter((other) => other.includes(word))) {
  const folder = join(root, name);
  for (const file of ['model.keras', 'model.h5', 'model.weights.h5']) {
    if (!existsSync(join(folder, file))) continue;
    try {
      const model = await checkFile(folder, file);
      for (const layer of model.flattenLayers()) unmet.delete(layer.className());
      const path = join(folder, file.replace('model', 'written'));
      await (file.includes('weights') ? model.saveWeights(path) : model.save(path));
      passed++;
    } catch (error) {
      console.log(`${name}/${file}: ${error.message.slice(0, 300)}`);
      failed++;
    }
  }
}
console.log(`${passed} passed, ${failed} failed. Classes that no model had: ${[...unmet].join(', ')}`);
process.exitCode = failed ? 1 : 0;
