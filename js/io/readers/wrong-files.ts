// Files that people mistake for a graph, known by how they start.
import { InvalidArgumentError } from '../../core/errors.js';

const FREEZE = "Freeze it with TensorFlow's convert_variables_to_constants_v2 and save the GraphDef";
export const IF_SAVED_MODEL = `A SavedModel cannot be loaded as it is. ${FREEZE}`;
const SAVED_MODEL = `it is a SavedModel or a checkpoint's MetaGraph, whose weights are in other files. ${FREEZE}`;

/* eslint-disable no-control-regex -- these are the first bytes of binary formats */
const SIGNS: [start: RegExp, cause: string][] = [
  [/^\s*$/, 'it is empty'],
  [
    /^version https:\/\/git-lfs/,
    'it is a Git LFS pointer, not the file itself. Fetch that with `git lfs pull`',
  ],
  [
    /^\s*<(!doctype|html|head|body|\?xml|!--)/i,
    'it is an HTML or XML page, such as a server sends for a wrong address. Link to the raw file',
  ],
  [/^\x89HDF/, `it is a Keras model in HDF5. ${FREEZE}`],
  [/^PK\x03\x04/, `it is a zip archive. Unpack it, unless it is a .keras model: ${FREEZE}`],
  [/^\x1f\x8b/, 'it is compressed with gzip. Unpack it first'],
  [
    /^.{4}TFL3/s,
    'it is a TensorFlow Lite model, which is another format. Use the graph that it was converted from',
  ],
  [/^\x08\x01\x12|^\s*(saved_model_schema_version|meta_graphs|meta_info_def)\b/, SAVED_MODEL],
  // A MetaGraph starts with a list of op definitions where a graph has its first node's name.
  [/^\n[\x80-\xff]*[^\x80-\xff](\n[^\x80-\xff][\w.]*)?\x12[\x80-\xff]+[^\x80-\xff]\n/, SAVED_MODEL],
  [/^\x08[\x02-\x0f][\x12\x1a:]/, 'it is an ONNX model, which is another format'],
];
/* eslint-enable no-control-regex */

const startOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 200));

export function refuseWrongFile(bytes: Uint8Array): void {
  const start = startOf(bytes).replace(/^\xef\xbb\xbf/, '');
  const cause = SIGNS.find(([sign]) => sign.test(start) && (start.trim() || bytes.length < 200))?.[1];
  if (cause) throw new InvalidArgumentError(cause);
}

/** Weights can start with any bytes, so only the signs that are text count. */
export function refuseWrongShard(bytes: Uint8Array, name: string): void {
  const cause = SIGNS.slice(1, 3).find(([sign]) => sign.test(startOf(bytes)))?.[1];
  if (cause) throw new InvalidArgumentError(`the shard '${name}': ${cause}`);
}
