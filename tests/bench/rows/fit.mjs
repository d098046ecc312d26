// An epoch of Keras's `fit`: a classifier, with Adam and an accuracy metric. The inputs are the samples, a score for each
// class of which the highest is the label, and the first weights.
const BATCH = 32;

const mlp = {
  name: 'fit a 20-64-64-3 MLP, 1024 samples in batches of 32',
  inputs: [[1024, 20], [1024, 3], [20, 64], [64], [64, 64], [64], [64, 3], [3]],
  layers: [
    ['Dense', { units: 64, activation: 'relu' }],
    ['Dense', { units: 64, activation: 'relu' }],
    ['Dense', { units: 3, activation: 'softmax' }],
  ],
};

const lstm = {
  name: 'fit an LSTM of 32 units, 256 samples of 20×8 in batches of 32',
  inputs: [[256, 20, 8], [256, 3], [8, 128], [32, 128], [128], [32, 3], [3]],
  layers: [
    ['LSTM', { units: 32, recurrentActivation: 'sigmoid', recurrentInitializer: 'zeros' }],
    ['Dense', { units: 3, activation: 'softmax' }],
  ],
};

export default [mlp, lstm].map(({ name, inputs, layers }) => {
  const work = { layers, batchSize: BATCH };
  return { name, inputs, tensorscope: work, tfjs: work };
});
