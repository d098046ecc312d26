// Runs the Fashion-MNIST example on made-up pictures, in which each class is a faint stripe under noise.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as tf from 'tensorscope';

const SCRIPT = fileURLToPath(new URL('../docs/examples/fashion-mnist/train.mjs', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'tensorscope-'));
after(() => rmSync(folder, { recursive: true }));

const run = (...args) =>
  spawnSync(process.execPath, [SCRIPT, '--data', folder, ...args], { encoding: 'utf8' });

function idx(shape, elements) {
  const header = Buffer.alloc(4 + 4 * shape.length);
  [0x800 + shape.length, ...shape].forEach((word, i) => header.writeUInt32BE(word, 4 * i));
  return Buffer.concat([header, Uint8Array.from(elements)]);
}

function writePart(part, count) {
  const labels = Array.from({ length: count }, (_, i) => i % 10);
  const noise = tf.random.uniform([count * 784], 0, 128, tf.int32).numpy().data;
  const isStripe = (i) => Math.floor((i % 784) / 56) === labels[Math.floor(i / 784)] + 2;
  const pixels = noise.map((value, i) => value + (isStripe(i) ? 100 : 0));
  writeFileSync(join(folder, `${part}-images-idx3-ubyte.gz`), gzipSync(idx([count, 28, 28], pixels)));
  writeFileSync(join(folder, `${part}-labels-idx1-ubyte`), idx([count], labels));
}

test('missing data is explained', () => {
  const { status, stderr } = run();
  assert.equal(status, 1);
  assert.match(stderr, /^There is no train-images-idx3-ubyte.gz in .*dataset-fashion-mnist.*--data\.\n$/);
});

test('the network learns, in flat memory', () => {
  tf.random.setSeed(1);
  writePart('train', 500);
  writePart('t10k', 100);
  const { stdout, stderr } = run('--epochs', '6');
  assert.equal(stderr, '');
  const epochs = [...stdout.matchAll(/ loss: (\S+) - val_accuracy: (\S+) .* heap_mb: (\S+)/g)].map((match) =>
    match.slice(1).map(Number),
  );
  const [[firstLoss], [, , earlyHeap]] = epochs;
  const [loss, accuracy, heap] = epochs.at(-1);
  assert.ok(loss < firstLoss / 4 && accuracy >= 0.95 && heap === earlyHeap, stdout);
});

test('a damaged file is named', () => {
  writePart('train', 10);
  writeFileSync(join(folder, 'train-labels-idx1-ubyte'), idx([10], [1, 2]));
  assert.match(run().stderr, /train-labels-idx1-ubyte cannot be read/);
});
