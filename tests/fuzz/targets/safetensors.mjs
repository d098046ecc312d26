// safetensors files, loaded and restored into variables.
import * as tf from 'tensorscope';
import { mutateBytes, mutateText, mutateTree } from '../mutate.mjs';
import { fixtures } from '../seeds.mjs';

const variables = {
  w: tf.Variable([[0.5, -1]]),
  half: tf.Variable([1, 2], { dtype: tf.bfloat16 }),
  flags: tf.Variable([true, false]),
  words: tf.Variable(['é', '']),
  none: tf.Variable(tf.zeros([0, 3])),
};
const saved = [
  await tf.io.saveVariables(variables),
  ...fixtures('files', '.safetensors').map(({ bytes }) => bytes),
];
const files = saved.map((content) => {
  const bytes = Buffer.from(content);
  const end = 8 + bytes.readUInt32LE();
  return { bytes, header: JSON.parse(bytes.subarray(8, end)), data: bytes.subarray(end) };
});

function mutateFile(random) {
  const { bytes, header, data } = random.pick(files);
  if (random.oneIn(4)) return mutateBytes(random, bytes);
  const json = Buffer.from(
    random.oneIn(3)
      ? mutateText(random, JSON.stringify(header))
      : JSON.stringify(mutateTree(random, header, { anyType: true })),
  );
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, data]);
}

export default async function (random) {
  const bytes = mutateFile(random);
  if (random.oneIn(4)) await tf.io.restoreVariables(variables, bytes, { partial: true });
  else for (const array of Object.values(await tf.io.loadSafetensors(bytes))) tf.constant(array).dispose();
}
