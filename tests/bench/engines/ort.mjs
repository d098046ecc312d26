import * as ort from 'onnxruntime-web';
// The package ships an encoder for its own file format, but does not list it among its exports.
import schema from '../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';
import { isPage, peerFile, settings } from '../settings.mjs';

const { AttributeProto, ModelProto, TensorProto } = schema.onnx;
const { FLOAT, INT64 } = TensorProto.DataType;

ort.env.wasm.numThreads = settings.threads;
if (isPage) ort.env.wasm.wasmPaths = peerFile('onnxruntime-web/dist/').href;
ort.env.logLevel = 'error';

function attribute([name, value]) {
  const { INT, INTS } = AttributeProto.AttributeType;
  return Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: INT, i: value };
}

// A node is { op, inputs, attributes, output }. An input is a name, or an array for a vector of int64.
function encodeModel(nodes, fed, weights) {
  const initializer = weights.map(({ name, shape, data }) => {
    return { name, dims: shape, dataType: FLOAT, rawData: new Uint8Array(data.buffer) };
  });
  function inputName(input) {
    if (!Array.isArray(input)) return input;
    const name = `constant${initializer.length}`;
    initializer.push({ name, dims: [input.length], dataType: INT64, int64Data: input });
    return name;
  }
  const node = nodes.map(({ op, inputs, attributes = {}, output = 'y' }) => ({
    opType: op,
    input: inputs.map(inputName),
    output: [output],
    attribute: Object.entries(attributes).map(attribute),
  }));
  const input = fed.map(({ name, shape }) => ({
    name,
    type: { tensorType: { elemType: FLOAT, shape: { dim: shape.map((dimValue) => ({ dimValue })) } } },
  }));
  const output = [{ name: 'y', type: { tensorType: { elemType: FLOAT } } }];
  const graph = { name: 'row', node, initializer, input, output };
  return ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish();
}

function transposed(array, axes) {
  if (!axes) return array;
  const shape = axes.map((axis) => array.shape[axis]);
  const steps = axes.map((axis) => array.shape.slice(axis + 1).reduce((a, b) => a * b, 1));
  const data = array.data.map((_, index) => {
    let at = 0;
    for (let i = shape.length - 1; i >= 0; index = Math.floor(index / shape[i--]))
      at += (index % shape[i]) * steps[i];
    return array.data[at];
  });
  return { shape, data };
}

// Weights go into the model, where they are packed once and not copied in at each run.
export async function prepare(nodes, inputs, row) {
  const named = inputs.map((input, i) => ({ ...transposed(input, row.onnxAxes?.[`x${i}`]), name: `x${i}` }));
  const weights = named.filter((_, i) => row.weights?.includes(i));
  const fed = named.filter((input) => !weights.includes(input));
  const session = await ort.InferenceSession.create(encodeModel(nodes, fed, weights), {
    executionProviders: ['wasm'],
    graphOptimizationLevel: 'all',
  });
  const feeds = Object.fromEntries(fed.map(({ name, shape, data }) => [name, new ort.Tensor(data, shape)]));
  return {
    async repeat(count) {
      for (let i = 0; i < count; i++) (await session.run(feeds)).y.dispose();
    },
    async result() {
      const { y } = await session.run(feeds);
      return transposed({ shape: y.dims, data: y.data }, row.onnxAxes?.y);
    },
    dispose: () => session.release(),
  };
}
