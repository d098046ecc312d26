// .npy and .npz. A member is also changed before it is zipped, or its checksum would stop every change.
import { unzipSync, zipSync } from 'fflate';
import * as tf from 'tensorscope';
import { mutateBytes, mutateText } from '../mutate.mjs';
import { fixtures } from '../seeds.mjs';

const archives = fixtures('files', '.npz').map(({ bytes }) => bytes);
const arrays = [
  ...fixtures('files', '.npy').map(({ bytes }) => bytes),
  ...archives.flatMap((bytes) => Object.values(unzipSync(bytes)).map((member) => Buffer.from(member))),
];
const WORDS = ['True', 'False', '0,', '1,', '<U0', '|S0', '>U1', '<f2', '|b1', 'L', '()', '>'];

function mutateArray(random) {
  const bytes = random.pick(arrays);
  if (random.oneIn(3)) return mutateBytes(random, bytes);
  const end = bytes.indexOf('}') + 1;
  const header = Buffer.from(mutateText(random, bytes.toString('latin1', bytes.indexOf('{'), end), WORDS));
  const start = Buffer.from('\x93NUMPY\x02\0\0\0\0\0', 'latin1');
  start.writeUInt32LE(header.length, 8);
  return Buffer.concat([
    start,
    header,
    random.oneIn(5) ? Buffer.of() : bytes.subarray(bytes.indexOf('\n', end) + 1),
  ]);
}

export default async function (random) {
  if (random.below(3)) return tf.constant(await tf.io.loadNpy(mutateArray(random))).dispose();
  const zipped = () =>
    zipSync({ [`${mutateText(random, 'x').slice(0, 99)}.npy`]: mutateArray(random) }, { mtime: 1e12 });
  await tf.io.loadNpz(random.oneIn(3) ? zipped() : mutateBytes(random, random.pick(archives)));
}
