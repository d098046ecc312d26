import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { commandIn } from '../support/command.mjs';
import { writeSmallModel } from '../support/small-model.mjs';
import { PROJECT_ROOT, installTarball } from '../support/tarball.mjs';

const folder = installTarball();
after(() => rmSync(folder, { recursive: true }));

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return stdout + stderr;
}

test('the package holds the build and no sources', () => {
  const names = readdirSync(join(folder, 'node_modules/tensorscope')).filter((name) => name !== 'README.md');
  assert.deepEqual(names.sort(), ['LICENSE', 'dist', 'package.json']);
});

test('the package and its site hold the licences of what was bundled', () => {
  for (const place of ['dist', 'dist/site']) {
    const notices = readFileSync(
      join(folder, 'node_modules/tensorscope', place, 'THIRD-PARTY-NOTICES.txt'),
      'utf8',
    );
    for (const name of [
      'musl',
      'pbf',
      'fflate',
      'papaparse',
      'mrmime',
      'range-parser',
      '@codemirror/view',
      '@dagrejs/graphlib',
    ])
      assert.match(notices, new RegExp(`^${name}( [\\d.]+)?\\n\\n[^=]*(copyright|under the MIT)`, 'im'));
  }
});

test('a script imports the installed package and computes', () => {
  writeFileSync(
    join(folder, 'main.js'),
    `import * as tf from 'tensorscope';
     const v = tf.Variable([1, 2, 3]);
     v.assignAdd([1, 1, 1]);
     console.log(v);
     console.log(new tf.Graph().constructor.name);`,
  );
  assert.equal(
    node('main.js'),
    "<tf.Variable 'Variable:0' shape=(3,) dtype=int32, numpy=array([2, 3, 4], dtype=int32)>\nGraph\n",
  );
});

test('the declarations stand on their own and catch a misuse', () => {
  writeFileSync(
    join(folder, 'main.ts'),
    `import * as tf from 'tensorscope';
     using x = tf.constant([1, 2]);
     export const dtype: string = tf.add(x, 1).dtype;
     // @ts-expect-error: a dtype is no number
     export const wrong: number = x.dtype;`,
  );
  copyFileSync(new URL('keras-types.ts', import.meta.url), join(folder, 'keras.ts'));
  copyFileSync(new URL('value-types.ts', import.meta.url), join(folder, 'values.ts'));
  const tsc = join(PROJECT_ROOT, 'node_modules/typescript/bin/tsc');
  assert.equal(
    node(
      tsc,
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'esnext',
      'main.ts',
      'keras.ts',
      'values.ts',
    ),
    '',
  );
});

test('the installed command inspects, runs and serves', async (t) => {
  const { run, serve } = commandIn(folder, join(folder, 'node_modules/.bin/tensorscope'));
  writeSmallModel(join(folder, 'small'));
  writeFileSync(join(folder, 'pixels.csv'), '1;0,5;0,75\n'.repeat(16));
  assert.match(run('inspect', 'small').stdout, /8 nodes/);
  assert.match(
    run('run', 'small', '--feed', 'pixels.csv', '-o', 'out.npz', '--json').stdout,
    /\[\[0.5,0.5\]\]/,
  );
  const url = await serve(t, 'small');
  for (const path of ['', 'playground.js', 'program-worker.js', 'tensorscope.wasm', 'model/shard 1of2.bin'])
    assert.equal((await fetch(new URL(path, url), { method: 'HEAD' })).status, 200, path);
});
