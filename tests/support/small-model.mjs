// A TF.js graph model in two shards, small enough to work out by hand: for each pixel of a 4x4 image,
// `features/Relu` is relu([red - green, blue - 0.25]), and `head/score` is its mean over the image.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const shapeOf = (sizes) => ({ dim: sizes.map((size) => ({ size: String(size) })) });
const FLOAT = { type: 'DT_FLOAT' };
const node = (name, op, input, attr) => ({ name, op, input, attr: { T: FLOAT, ...attr } });

const WEIGHTS = [
  {
    name: 'features/kernel',
    shape: [1, 1, 3, 2],
    dtype: 'float32',
    data: Float32Array.of(1, 0, -1, 0, 0, 1),
  },
  { name: 'features/bias', shape: [2], dtype: 'float32', data: Float32Array.of(0, -0.25) },
  { name: 'head/axes', shape: [2], dtype: 'int32', data: Int32Array.of(1, 2) },
];

const NODES = [
  { name: 'image', op: 'Placeholder', attr: { dtype: FLOAT, shape: { shape: shapeOf([-1, 4, 4, 3]) } } },
  ...WEIGHTS.map(({ name, shape, dtype }) => {
    const type = dtype === 'int32' ? 'DT_INT32' : 'DT_FLOAT';
    return {
      name,
      op: 'Const',
      attr: { dtype: { type }, value: { tensor: { dtype: type, tensorShape: shapeOf(shape) } } },
    };
  }),
  node('features/Conv2D', 'Conv2D', ['image', 'features/kernel'], {
    strides: { list: { i: ['1', '1', '1', '1'] } },
    padding: { s: btoa('SAME') },
  }),
  node('features/BiasAdd', 'BiasAdd', ['features/Conv2D', 'features/bias']),
  node('features/Relu', 'Relu', ['features/BiasAdd']),
  node('head/score', 'Mean', ['features/Relu', 'head/axes']),
];

/** The model's files by name: model.json first. */
export function smallModelFiles() {
  const bytes = Buffer.concat(WEIGHTS.map(({ data }) => Buffer.from(data.buffer)));
  const shards = { 'shard 1of2.bin': bytes.subarray(0, 16), 'shard 2of2.bin': bytes.subarray(16) };
  const weights = WEIGHTS.map(({ name, shape, dtype }) => ({ name, shape, dtype }));
  const model = {
    format: 'graph-model',
    modelTopology: { node: NODES, versions: { producer: 1000 } },
    weightsManifest: [{ paths: Object.keys(shards), weights }],
  };
  return { 'model.json': JSON.stringify(model), ...shards };
}

/** Writes the model into `folder`, and gives the paths. */
export function writeSmallModel(folder) {
  mkdirSync(folder, { recursive: true });
  return Object.entries(smallModelFiles()).map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
}
