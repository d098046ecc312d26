// Replays the cases that tests/recorder/keras_recorder.py records.
import assert from 'node:assert/strict';
import * as tf from 'tensorscope';
import { assertRecorded } from './compare.mjs';
import { decodeArgument, decodeTensor, isFloat } from './encoding.mjs';

const { Input, Layer, saving } = tf.keras;

const isPlain = (value) => value?.constructor === Object;
const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, item]) => [key, change(item)]));
const camelKeys = (record) =>
  Object.fromEntries(
    Object.entries(record).map(([key, item]) => [key.replace(/_(.)/g, (_, c) => c.toUpperCase()), item]),
  );

function leaves(nest) {
  if (isPlain(nest))
    return Object.keys(nest)
      .sort()
      .flatMap((key) => leaves(nest[key]));
  return Array.isArray(nest) ? nest.flatMap(leaves) : [nest];
}

/** Gives its first input the second as a mask. */
class Masker extends Layer {
  call([values]) {
    return tf.identity(values);
  }
  computeMask([, mask]) {
    return mask;
  }
}

/** The mask that a layer would be given with this tensor. */
export function maskOf(tensor) {
  let seen;
  class Probe extends Layer {
    call(x, { mask }) {
      seen = mask;
      return x;
    }
  }
  new Probe({ name: 'probe', autocast: false })(tensor);
  return seen;
}

/** The arguments of the call, with makeInput(recorded) for each tensor. */
function decodeCall({ args, kwargs = {} }, makeInput) {
  function decode(value) {
    if (Array.isArray(value)) return value.map(decode);
    if (value?.dict) return mapValues(value.dict, decode);
    if (value?.masked) return new Masker({ name: 'masker', autocast: false })(value.masked.map(makeInput));
    return decodeArgument(value, makeInput);
  }
  return [...args.map(decode), camelKeys(mapValues(kwargs, decode))];
}

/** What Keras writes beside a config, and can do without. */
const INCIDENTAL = [
  'shared_object_id',
  'build_config',
  'compile_config',
  'module',
  'registered_name',
  'training',
  'mask',
];

/** A config without its nulls and incidentals, and with numbers as float32, in which Keras keeps some. */
export function essentials(config) {
  if (Array.isArray(config)) return config.map(essentials);
  if (!isPlain(config)) return typeof config === 'number' ? Math.fround(config) : config;
  const kept = Object.entries(config).filter(([key, item]) => item !== null && !INCIDENTAL.includes(key));
  return mapValues(Object.fromEntries(kept), essentials);
}

/** The object for a config. It must write that config back. */
function roundTrip(serialized) {
  const object = saving.deserializeKerasObject(serialized);
  const written = JSON.parse(JSON.stringify(saving.serializeKerasObject(object)));
  assert.deepEqual(essentials(written), essentials(serialized));
  return object;
}

function weightedSum(outputs) {
  const terms = outputs.filter(isFloat).map((y, i) => {
    const shares = decodeTensor({ dtype: y.dtype, shape: y.shape, noise: [i, -1, 1] });
    return tf.cast(tf.reduceSum(y.mul(shares)), 'float32');
  });
  return tf.addN([tf.zeros([]), ...terms]);
}

function replayEagerly(layer, recorded, options) {
  const sources = [];
  const tape = new tf.GradientTape();
  const [outputs, losses, target] = tape.record(() => {
    const call = decodeCall(recorded, (input) => {
      const tensor = decodeTensor(input);
      if (isFloat(tensor)) tape.watch(sources[sources.push(tensor) - 1]);
      return tensor;
    });
    const outputs = leaves(layer(...call));
    const { losses } = layer;
    return [outputs, losses, weightedSum([...outputs, ...losses])];
  });
  assertRecorded(outputs, recorded.outputs, options);
  assertRecorded(outputs.map(maskOf), recorded.masks);
  assertRecorded(losses, recorded.losses, options);
  assertRecorded(layer.nonTrainableWeights, recorded.statistics, options);
  if (!recorded.gradients?.length) return;
  const gradients = tape.gradient(target, [...sources, ...layer.trainableWeights], {
    unconnectedGradients: 'zero',
  });
  const dense = gradients.map((gradient) => tf.convertToTensor(gradient));
  assertRecorded(dense, recorded.gradients, { ...options, slack: 10 });
}

/** In a function whose batch size is unknown. */
function replayTraced(layer, recorded, options) {
  const inputs = [];
  decodeCall(recorded, (input) => inputs[inputs.push(decodeTensor(input)) - 1]);
  const inputSignature = inputs.map(({ shape, dtype }) =>
    tf.TensorSpec(
      shape.map((size, i) => (i ? size : null)),
      dtype,
    ),
  );
  const traced = tf.function((...given) => layer(...decodeCall(recorded, () => given.shift())), {
    inputSignature,
  });
  assertRecorded(leaves(traced(...inputs)), recorded.outputs, options);
}

function replayLayer(recorded) {
  const options = { tolerance: recorded.tolerance, floor: recorded.floor };
  const layer = roundTrip(recorded.layer);
  const inference = decodeCall(recorded, decodeTensor);
  delete inference.at(-1).training;
  layer(...inference);
  assert.deepEqual(
    layer.weights.map(({ name, shape }) => [name, shape]),
    recorded.weights.map(({ name, value }) => [name, value.shape]),
  );
  const weights = recorded.weights.map(({ value }) => decodeTensor(value));
  const state = layer.variables.map((variable) => variable.numpy());
  function restore() {
    layer.variables.forEach((variable, i) => variable.assign(state[i]));
    layer.setWeights(weights);
  }
  restore();
  replayEagerly(layer, recorded, options);
  if (recorded.symbolic === false) return;
  restore();
  replayTraced(layer, recorded, options);
  const symbols = decodeCall(recorded, ({ shape, dtype }) => Input(shape.slice(1), { dtype }));
  assert.deepEqual(
    leaves(layer(...symbols)).map(({ shape }) => shape),
    recorded.symbolic,
  );
}

export function replayKeras(recorded) {
  if (recorded.layer) return replayLayer(recorded);
  if (recorded.object) {
    const result = roundTrip(recorded.object)(...decodeCall(recorded, decodeTensor).slice(0, -1));
    return assertRecorded(result, recorded.result, { tolerance: recorded.tolerance });
  }
  const printed = [];
  roundTrip(recorded.model).summary({ ...camelKeys(recorded.kwargs), printFn: (text) => printed.push(text) });
  assert.equal(printed.join(), recorded.text);
}
