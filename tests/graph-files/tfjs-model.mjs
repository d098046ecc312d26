// A TF.js model with a weight of each kind.
const raw = (array) => Buffer.from(array.buffer);

// Each weight: its node's dtype, its entry in the manifest, its bytes, and its values.
export const WEIGHTS = {
  plain: ['DT_FLOAT', { dtype: 'float32' }, raw(Float32Array.of(1.5, -2)), [1.5, -2]],
  flags: ['DT_BOOL', { dtype: 'bool' }, Buffer.of(1, 0, 1), [true, false, true]],
  half: [
    'DT_FLOAT',
    { dtype: 'float32', quantization: { dtype: 'float16' } },
    raw(Uint16Array.of(0x3e00, 0xc000)),
    [1.5, -2],
  ],
  bytes: [
    'DT_FLOAT',
    { dtype: 'float32', quantization: { dtype: 'uint8', scale: 0.5, min: -1 } },
    Buffer.of(0, 255),
    [-1, 126.5],
  ],
  shorts: [
    'DT_INT32',
    { dtype: 'int32', quantization: { dtype: 'uint16', scale: 0.4, min: -3 } },
    raw(Uint16Array.of(2, 60000)),
    [-2, 23997],
  ],
  wide: ['DT_INT64', { dtype: 'int32' }, raw(Int32Array.of(-5, 7)), [-5, 7]],
  words: ['DT_STRING', { dtype: 'string' }, Buffer.from('\x02\0\0\0é\0\0\0\0'), ['é', '']],
};

/** A TF.js model's files by name. Its shards part in the middle of a weight. */
export function tfjsFiles(change = () => {}) {
  const entries = Object.entries(WEIGHTS);
  const constant = ([name, [type]]) => ({
    name,
    op: 'Const',
    attr: { dtype: { type }, value: { tensor: { dtype: type } } },
  });
  const padded = {
    name: 'padded',
    op: 'MirrorPad',
    input: ['plain', 'edges'],
    attr: { mode: { s: btoa('SYMMETRIC') } },
  };
  const model = {
    format: 'graph-model',
    modelTopology: { node: [...entries.map(constant), padded, constant(['edges', ['DT_INT32']])] },
    weightsManifest: [
      {
        paths: ['a.bin', 'more/b c.bin'],
        weights: entries.map(([name, [, entry, , { length }]]) => ({ name, shape: [length], ...entry })),
      },
      { paths: ['edges.bin'], weights: [{ name: 'edges', shape: [1, 2], dtype: 'int32' }] },
    ],
  };
  const bytes = Buffer.concat(entries.map(([, [, , stored]]) => stored));
  const files = {
    'a.bin': bytes.subarray(0, 13),
    'more/b c.bin': bytes.subarray(13),
    'edges.bin': raw(Int32Array.of(1, 0)),
  };
  change(model, files);
  return { 'model.json': Buffer.from(JSON.stringify(model)), ...files };
}
