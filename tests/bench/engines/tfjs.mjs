import * as tf from '@tensorflow/tfjs-core';
import * as keras from '@tensorflow/tfjs-layers'; // it also registers gradients, as the core's Node build does not
import { getThreadsCount, setThreadsCount, setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import { claimCores, isPage, peerFile, settings } from '../settings.mjs';
import { fitJob, trainingData } from './fit.mjs';
import { feedOf, modelJob } from './models.mjs';

tf.enableProdMode();
setThreadsCount(settings.threads);
if (settings.threads === 1) tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
else claimCores(2 * settings.threads); // it uses at most half of them
if (isPage) setWasmPaths(peerFile('@tensorflow/tfjs-backend-wasm/dist/').href);
if (!(await tf.setBackend('wasm')) || !(await tf.env().getAsync('WASM_HAS_SIMD_SUPPORT'))) {
  throw new Error('TF.js did not start its WebAssembly SIMD backend');
}
if (settings.threads > 1 && getThreadsCount() !== settings.threads)
  throw new Error('TF.js did not start its threads');

export const heapBytes = () => tf.backend().wasm.HEAPU8.length;

async function readBytes(url) {
  if (isPage) return (await fetch(url)).arrayBuffer();
  const { buffer, byteOffset, length } = (await import('node:fs')).readFileSync(url);
  return buffer.slice(byteOffset, byteOffset + length);
}

async function prepareModel(work, [image]) {
  const { model: url, input, outputs } = work;
  const { loadGraphModelSync } = await import('@tensorflow/tfjs-converter');
  const json = JSON.parse(new TextDecoder().decode(await readBytes(url)));
  const model = loadGraphModelSync([json, await readBytes(new URL(json.weightsManifest[0].paths[0], url))]);
  const pixels = feedOf(image, work);
  function run() {
    const x = tf.tensor(pixels, image.shape);
    const results = [model.execute({ [input]: x }, outputs)].flat();
    const arrays = results.map((result) => result.dataSync());
    tf.dispose([x, results]);
    return arrays;
  }
  return modelJob(run, () => model.dispose());
}

function prepareFit({ layers, batchSize }, inputs) {
  const tensors = trainingData(inputs).map(({ shape, data }) => tf.tensor(data, shape));
  const [x, y, ...weights] = tensors;
  const model = keras.sequential({
    layers: [
      keras.layers.inputLayer({ inputShape: x.shape.slice(1) }),
      ...layers.map(([type, options]) => keras.layers[type.toLowerCase()](options)),
    ],
  });
  model.setWeights(weights);
  model.compile({ optimizer: 'adam', loss: 'categoricalCrossentropy', metrics: ['accuracy'] });
  const options = { batchSize, shuffle: false, verbose: 0, yieldEvery: 'never' };
  const epoch = async () => (await model.fit(x, y, options)).history.loss[0];
  return fitJob(epoch, () => tf.dispose(tensors));
}

// The inputs stay the same tensors, so the backend keeps the weights that it has packed.
export function prepare(work, inputs) {
  if (work.layers) return prepareFit(work, inputs);
  if (work.model) return prepareModel(work, inputs);
  const tensors = inputs.map(({ shape, data }) => tf.tensor(data, shape));
  return {
    repeat(count) {
      for (let i = 0; i < count; i++) work(tf, ...tensors).dispose();
    },
    result() {
      const y = work(tf, ...tensors);
      const result = { shape: y.shape, data: y.dataSync().slice() };
      y.dispose();
      return result;
    },
    dispose: () => tf.dispose(tensors),
  };
}
