import * as tf from '../../../dist/node.js';
import { startThreads, withThreads } from '../../support/threads.mjs';
import { fitJob, trainingData } from './fit.mjs';
import { feedOf, modelJob } from './models.mjs';

const setThreads = tf.config.threading.setIntraOpParallelismThreads;
setThreads(1);

export const heapBytes = () => tf.memory().heapBytes;

async function prepareModel(work, [image]) {
  const { model, input, dtype, outputs } = work;
  const graph = await tf.io.loadGraph(model);
  const session = new tf.compat.v1.Session({ graph });
  const feedDict = { [input]: new tf.NDArray(dtype, image.shape, feedOf(image, work)) };
  const run = () => session.run(outputs, { feedDict }).map(({ data }) => data);
  return modelJob(run, () => {
    session.close();
    graph.dispose();
  });
}

function prepareFit({ layers, batchSize }, inputs) {
  const { Input, Sequential } = tf.keras;
  const [x, y, ...weights] = trainingData(inputs).map(
    ({ shape, data }) => new tf.NDArray('float32', shape, data),
  );
  const model = Sequential([
    Input(x.shape.slice(1)),
    ...layers.map(([type, options]) => tf.keras.layers[type](options)),
  ]);
  model.setWeights(weights);
  model.compile({ optimizer: 'adam', loss: 'categorical_crossentropy', metrics: ['accuracy'] });
  const epoch = async () =>
    (await model.fit(x, y, { batchSize, shuffle: false, verbose: 0 })).history.loss[0];
  return fitJob(epoch, () => model.weights.forEach((weight) => weight.dispose()));
}

export function prepare(work, inputs) {
  if (work.layers) return prepareFit(work, inputs);
  if (work.model) return prepareModel(work, inputs);
  const tensors = inputs.map(({ shape, data }) => tf.constant(data, { shape }));
  return {
    repeat(count) {
      for (let i = 0; i < count; i++) work(tf, ...tensors).dispose();
    },
    result: () => tf.tidy(() => work(tf, ...tensors).numpy()),
    dispose: () => tensors.forEach((tensor) => tensor.dispose()),
  };
}

/** This engine, with another number of threads. */
export async function onThreads(count) {
  if ((await startThreads(tf, count)) < count) throw new Error('tensorscope did not start its threads');
  return {
    async prepare(work, inputs) {
      const job = await prepare(work, inputs);
      return { ...job, repeat: (times) => withThreads(tf, count, () => job.repeat(times)) };
    },
  };
}
