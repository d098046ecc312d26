// What a file is, known by how it starts, for telling users that they have opened the wrong one.

/** What to tell someone who holds a kind of file. Those that are not given are not looked for. */
export type Advice = Partial<Record<keyof typeof KINDS, string>>;

/* eslint-disable no-control-regex -- these are the first bytes of binary formats */
const KINDS = {
  empty: [/^\s{0,199}$/, 'empty'],
  pointer: [/^version https:\/\/git-lfs/, 'a Git LFS pointer'],
  page: [/^\s*<(!doctype|html|head|body|\?xml|!--)/i, 'an HTML page, or XML'],
  gzip: [/^\x1f\x8b/, 'compressed with gzip'],
  zip: [/^PK(\x03\x04|\x05\x06)/, 'a zip archive'],
  hdf5: [/^\x89HDF/, 'HDF5, such as Keras writes'],
  npy: [/^\x93NUMPY/, 'a .npy file'],
  safetensors: [/^.{4}\0{4}\{/s, 'a safetensors file'],
  lite: [/^.{4}TFL3/s, 'a TensorFlow Lite model'],
  savedModel: [
    // A MetaGraph starts with a list of op definitions where a graph has its first node's name.
    /^\x08\x01\x12|^\s*(saved_model_schema_version|meta_graphs|meta_info_def)\b|^\n[\x80-\xff]*[^\x80-\xff](\n[^\x80-\xff][\w.]*)?\x12[\x80-\xff]+[^\x80-\xff]\n/,
    "a SavedModel or a checkpoint's MetaGraph",
  ],
  onnx: [/^\x08[\x02-\x0f][\x12\x1a:]/, 'an ONNX model'],
} as const;
/* eslint-enable no-control-regex */

/** What a download gives in place of the file. These signs are text, so even raw weights do not have them by chance. */
export const STAND_INS: Advice = {
  pointer: '. Get the file itself with `git lfs pull`',
  page: ', such as a server sends for a wrong address. Link to the raw file',
};

/** The advice that holds whichever format was wanted. */
export const ANY_FORMAT: Advice = {
  ...STAND_INS,
  empty: '',
  gzip: '. Unpack it first',
  npy: ', which tf.io.loadNpy reads',
  safetensors: ', which tf.io.loadSafetensors reads',
};

/** Such as "it is compressed with gzip. Unpack it first". */
export function kindOf(bytes: Uint8Array, advice: Advice): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 203)).replace(/^\xef\xbb\xbf/, '');
  for (const [kind, [sign, what]] of Object.entries(KINDS)) {
    const wayOut = advice[kind as keyof Advice];
    if (wayOut !== undefined && sign.test(start)) return `it is ${what}${wayOut}`;
  }
  return undefined;
}
