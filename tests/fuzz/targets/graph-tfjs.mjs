// A TF.js model.json with its shards, as dropped files.
import { File } from 'node:buffer';
import * as tf from 'tensorscope';
import { tfjsFiles, WEIGHTS } from '../../graph-files/tfjs-model.mjs';
import { smallModelFiles } from '../../support/small-model.mjs';
import { exercise } from '../graphs.mjs';
import { mutateBytes, mutateText, mutateTree } from '../mutate.mjs';

const models = [
  {
    files: smallModelFiles(),
    feeds: [['image:0', tf.ones([1, 4, 4, 3]).numpy()]],
    fetches: ['head/score:0'],
  },
  { files: tfjsFiles(), feeds: [], fetches: ['padded', ...Object.keys(WEIGHTS)].map((name) => `${name}:0`) },
].map((model) => ({ ...model, json: JSON.parse(model.files['model.json']) }));

export default async function (random) {
  const model = random.pick(models);
  const files = { ...model.files };
  const name = random.pick(Object.keys(files));
  if (random.oneIn(8)) files[name] = mutateBytes(random, Buffer.from(files[name]));
  else if (random.oneIn(7)) files['model.json'] = mutateText(random, String(files['model.json']));
  else {
    const json = mutateTree(random, model.json, { anyType: true, donor: random.pick(models).json });
    files['model.json'] = JSON.stringify(json);
  }
  const dropped = Object.entries(files).map(([path, content]) => new File([content], path));
  exercise(random, await tf.io.loadGraph(dropped), model);
}
