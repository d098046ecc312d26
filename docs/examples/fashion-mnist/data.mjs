// Reads Fashion-MNIST's four IDX files, gzipped or not.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

const SIDE = 28;
const UNSIGNED_BYTES = 0x800;

/** The elements of an IDX file of bytes whose items each have `itemShape`. */
function readIdx(folder, name, itemShape) {
  const path = [`${name}.gz`, name].map((file) => join(folder, file)).find(existsSync);
  if (!path) {
    throw new Error(
      `There is no ${name}.gz in ${folder}. Install Debian's dataset-fashion-mnist, or download the four files ` +
        'from https://github.com/zalandoresearch/fashion-mnist and name their folder with --data.',
    );
  }
  try {
    const bytes = path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path);
    const word = (index) => bytes.readUInt32BE(4 * index);
    const elements = bytes.subarray(4 * (2 + itemShape.length));
    const isRight =
      word(0) === UNSIGNED_BYTES + 1 + itemShape.length &&
      itemShape.every((size, axis) => word(2 + axis) === size) &&
      elements.length === itemShape.reduce((a, b) => a * b, word(1));
    if (!isRight) throw new Error('its header does not fit its name or its length');
    return elements;
  } catch (cause) {
    throw new Error(`${path} cannot be read as Fashion-MNIST: ${cause.message}. Download it again.`, {
      cause,
    });
  }
}

/** `part` is 'train' or 't10k'. */
export function loadExamples(folder, part) {
  const images = readIdx(folder, `${part}-images-idx3-ubyte`, [SIDE, SIDE]);
  const labels = readIdx(folder, `${part}-labels-idx1-ubyte`, []);
  if (!labels.length || images.length !== labels.length * SIDE ** 2)
    throw new Error(`The ${part} files in ${folder} do not have one label for each image.`);
  return { images, labels };
}
