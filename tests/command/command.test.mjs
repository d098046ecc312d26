import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { scratchFolder } from '../files/support.mjs';
import { commandIn } from '../support/command.mjs';
import { writeSmallModel } from '../support/small-model.mjs';

const folder = scratchFolder();
const inFolder = (name) => join(folder, name);
const { run } = commandIn(folder);

writeSmallModel(inFolder('small'));
writeFileSync(
  inFolder('plain.pbtxt'),
  `node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } }
          attr { key: "shape" value { shape { dim { size: -1 } dim { size: 2 } } } } }
   node { name: "n" op: "Placeholder" attr { key: "dtype" value { type: DT_UINT8 } } }
   node { name: "y" op: "Square" input: "x" attr { key: "T" value { type: DT_FLOAT } } }
   node { name: "odd/op" op: "Teleport\\033[2J" input: "n" }`,
);
await tf.io.saveNpy(tf.tile([[[1, 0.5, 0.75]]], [4, 4, 1]), inFolder('image.npy'));
await tf.io.saveNpz({ x: [[1, 2]], n: 7 }, inFolder('both.npz'));

function output(...args) {
  const { status, stdout, stderr } = run(...args);
  assert.deepEqual([status, stderr], [0, '']);
  return stdout;
}

function fails(code, pattern, ...args) {
  const { status, stdout, stderr } = run(...args);
  assert.deepEqual([status, stdout], [code, ''], stderr);
  assert.match(stderr, pattern);
  assert.doesNotMatch(stderr, /^\s+at /m);
}

const squares = (...args) =>
  JSON.parse(output('run', 'plain.pbtxt', '--fetch', 'y', '--json', ...args))['y:0'];

test('help and version', () => {
  assert.match(output('--help'), /inspect MODEL.*run MODEL.*serve \[MODEL\]/s);
  assert.match(output('run', '--help'), /--feed NAME=FILE/);
  assert.match(output('--version'), /^\d+\.\d+\.\d+\n$/);
});

test('a wrong command line exits with 2', () => {
  fails(2, /name a command/);
  fails(2, /Did you mean 'inspect'/, 'inpsect');
  fails(2, /--fetc'\nSee 'tensorscope run --help'/, 'run', 'small', '--fetc', 'y');
  fails(2, /name a model/, 'inspect');
  fails(2, /--port takes a whole number up to 65535/, 'serve', '--port', '99999');
  fails(2, /must end in .npy/, 'run', 'small', '-o', 'out.txt');
  fails(2, /fed twice/, 'run', 'plain.pbtxt', '--feed', 'n=1', '--feed', 'n:0=2');
});

test('inspect prints inputs, outputs and the scope tree', () => {
  assert.equal(
    output('inspect', 'small').replace(/ +/g, ' '),
    `small: 8 nodes, 10 values in constants

Inputs
 image:0 float32 (?, 4, 4, 3)

Outputs
 head/score:0 float32 (?, 2)

Scopes
 image Placeholder float32 (?, 4, 4, 3)
 features/ 5 nodes
 kernel Const float32 (1, 1, 3, 2)
 bias Const float32 (2,)
 Conv2D Conv2D float32 (?, 4, 4, 2)
 BiasAdd BiasAdd float32 (?, 4, 4, 2)
 Relu Relu float32 (?, 4, 4, 2)
 head/ 2 nodes
 axes Const int32 (2,)
 score Mean float32 (?, 2)

Unsupported ops
 none
`,
  );
  assert.doesNotMatch(output('inspect', 'small', '--depth', '0'), /Relu/);
  const { nodes } = JSON.parse(output('inspect', 'small', '--scope', 'head', '--json'));
  assert.deepEqual(
    nodes.map(({ type }) => type),
    ['Const', 'Mean'],
  );
  fails(1, /Did you mean 'features'/, 'inspect', 'small', '--scope', 'feature');
});

test('inspect lists unsupported ops, and their names cannot steer the terminal', () => {
  assert.match(output('inspect', 'plain.pbtxt'), /Unsupported ops\n {2}Teleport\\x1b\[2J +1 node +odd\/op/);
});

test('run prints outputs, and saves any tensor', async () => {
  assert.equal(output('run', 'small', '--feed', 'image.npy'), 'head/score:0  float32 (1, 2)\n[[0.5 0.5]]\n');
  const fed = ['run', 'small/model.json', '--feed', 'image:0=image.npy', '--fetch', 'features/Relu:0'];
  output(...fed, '--fetch', 'features/bias', '-o', 'out.npz');
  const saved = await tf.io.loadNpz(inFolder('out.npz'));
  assert.deepEqual(
    [saved['features/Relu:0'].shape, saved['features/bias:0'].tolist()],
    [
      [1, 4, 4, 2],
      [0, -0.25],
    ],
  );
  output(...fed, '-o', 'out.csv');
  assert.equal(readFileSync(inFolder('out.csv'), 'utf8'), '0.5,0.5\n'.repeat(16));
  assert.match(output('run', 'small', '--feed', 'features/Relu=out.csv'), /\[\[0.5 0.5\]\]/);
});

test('feeds come from archives, tables and the command line', () => {
  assert.deepEqual(squares('--feed', 'both.npz'), [[1, 4]]);
  assert.deepEqual(squares('--feed', 'x=both.npz'), [[1, 4]]);
  assert.deepEqual(squares('--feed', 'x=[3,1e30]'), [[9, 'Infinity']]);
  writeFileSync(inFolder('rows.csv'), 'Title\r\na;b\r\n1,500;2\r\n');
  fails(
    1,
    /line 3, column 1: '1,500' may be .* Set --decimal to/,
    'run',
    'plain.pbtxt',
    '--feed',
    'x=rows.csv',
  );
  assert.deepEqual(squares('--feed', 'x=rows.csv', '--decimal', ','), [[2.25, 4]]);
});

test('failed work exits with 1 and names the cause', () => {
  fails(1, /absent.pb/, 'inspect', 'absent.pb');
  fails(1, /'image:0' needs a value.*--feed image:0=FILE/, 'run', 'small');
  fails(1, /Did you mean 'head\/score:0'/, 'run', 'small', '--fetch', 'score');
  fails(1, /no such file/, 'run', 'small', '--feed', 'image=absent.npy');
  fails(
    1,
    /takes shape \(\?, 2\), but the value has shape \(\)/,
    'run',
    'plain.pbtxt',
    '--feed',
    'x=both.npz#n',
  );
  fails(1, /uint8, which cannot hold the value 300/, 'run', 'plain.pbtxt', '--feed', 'n=300');
});
