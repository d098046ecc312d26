// SavedModels and checkpoints: one damaged file in a folder, or a damaged archive of it.
import CRC32C from 'crc-32/crc32c.js';
import { unzipSync } from 'fflate';
import * as tf from 'tensorscope';
import { mutateBytes } from '../mutate.mjs';
import { fixtures } from '../seeds.mjs';

const models = fixtures('saved-models', '.zip')
  .filter(({ name }) => name !== 'sequence.zip')
  .map(({ name, bytes }) => {
    const files = Object.entries(unzipSync(bytes)).filter(([path]) => !path.endsWith('/'));
    return { name, bytes, files: Object.fromEntries(files) };
  });

const checksumOf = (bytes) => {
  const crc = CRC32C.buf(bytes);
  return (((crc >>> 15) | (crc << 17)) + 0xa282ead8) >>> 0;
};

/** A change that keeps the length gets past protobuf's framing far more often. */
function overwritten(random, original, end = original.length) {
  const bytes = Buffer.from(original);
  const places = Array.from({ length: end }, (_, i) => i);
  do bytes[random.pick(places)] = random.pick([0, 1, 2, 7, 20, 48, 58, 94, 127, 255]);
  while (random.oneIn(2));
  return bytes;
}

/** Mends the checksum of the index's first block, so that the damage reaches what reads its rows. */
function damagedIndex(random, original) {
  const bytes = Buffer.from(original);
  let end = 1;
  while (checksumOf(bytes.subarray(0, end)) !== bytes.readUInt32LE(end)) end++;
  const changed = overwritten(random, bytes, end);
  changed.writeUInt32LE(checksumOf(changed.subarray(0, end)), end);
  return changed;
}

function damaged(random, { bytes, files }) {
  if (random.oneIn(10)) return mutateBytes(random, Buffer.from(bytes));
  const paths = Object.keys(files);
  const path = random.pick([...paths, ...paths.filter((name) => /\.(pb|meta|index)$/.test(name))]);
  if (random.oneIn(4)) return { ...files, [path]: mutateBytes(random, Buffer.from(files[path])) };
  return { ...files, [path]: (path.endsWith('.index') ? damagedIndex : overwritten)(random, files[path]) };
}

const blank = ({ dtype, shape }) =>
  tf.zeros(
    (shape ?? []).map((size) => Math.min(size ?? 1, 70)),
    dtype,
  );

export default async function (random) {
  const model = random.pick(models);
  const source = damaged(random, model);
  if (model.name === 'objects.zip') {
    await new tf.train.Checkpoint({ kinds: { flag: tf.Variable(false) } }).restore(source);
  } else if (model.name !== 'training.zip' && random.oneIn(3)) {
    for (const signature of Object.values((await tf.savedModel.load(source)).signatures))
      signature?.(...Object.values(signature.structuredInputSignature?.[1] ?? {}).map(blank));
  } else {
    const loaded = await tf.io.loadModel(source);
    try {
      loaded.run(Object.fromEntries(loaded.inputs.map((input) => [input.name, blank(input)])));
    } finally {
      loaded.dispose();
    }
  }
}
