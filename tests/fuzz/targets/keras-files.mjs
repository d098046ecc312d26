// .keras, .h5 and TF.js layers models. A member is changed before it is zipped, or its checksum would stop every change.
import { readFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import * as tf from 'tensorscope';
import { layersModelFiles, MODEL_JSON } from '../../keras/tfjs-layers-model.mjs';
import { mutateBytes, mutateTree } from '../mutate.mjs';

const fixture = (path) => readFileSync(new URL(`../../keras/fixtures/${path}`, import.meta.url));
const archives = ['trained-adam', 'trained-adam', 'adapted-tf-idf', 'tangled'].map((name) => {
  const files = unzipSync(fixture(`${name}/model.keras`));
  return { files, config: JSON.parse(Buffer.from(files['config.json'])) };
});
const legacy = ['trained-adam', 'keras2-early-pictures', 'keras2-late-operators'].map((name) =>
  fixture(`${name}/model.h5`),
);

// A damaged loss or optimizer is only warned of.
console.warn = () => {};

function changedSource(random) {
  if (random.oneIn(4)) return mutateBytes(random, random.pick(legacy));
  if (random.oneIn(3)) return layersModelFiles(mutateTree(random, MODEL_JSON, { anyType: true }));
  const { files, config } = random.pick(archives);
  const name = random.oneIn(2) ? 'config.json' : random.pick(Object.keys(files));
  const content =
    name === 'config.json'
      ? Buffer.from(
          JSON.stringify(mutateTree(random, config, { anyType: true, donor: random.pick(archives).config })),
        )
      : mutateBytes(random, files[name]);
  return zipSync({ ...files, [name]: content }, { level: 0, mtime: 1e12 });
}

export default async function (random) {
  const model = await tf.io.loadModel(changedSource(random));
  model.graph.getOperations();
  model.dispose();
  for (const variable of model.keras.variables) variable.dispose();
}
