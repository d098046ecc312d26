import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { scratchFolder } from '../files/support.mjs';
import { tfjsFiles } from '../graph-files/tfjs-model.mjs';
import { commandIn } from '../support/command.mjs';
import { writeSmallModel } from '../support/small-model.mjs';

const folder = scratchFolder();
const { run, serve } = commandIn(folder);
writeSmallModel(join(folder, 'small'));
writeFileSync(join(folder, 'beside.txt'), 'private');

const statusOf = (url, options) =>
  new Promise((resolve, reject) =>
    get(url, options, (response) => resolve(response.resume().statusCode)).on('error', reject),
  );

test("serve gives the site and the model's files, and nothing else", async (t) => {
  writeFileSync(join(folder, 'small/notes.txt'), 'private');
  const url = await serve(t, 'small');
  assert.deepEqual([url.hostname, url.hash], ['127.0.0.1', '#model=model/model.json']);
  assert.match(await (await fetch(url)).text(), /<title>tensorscope/);
  assert.equal((await tf.io.loadGraph(new URL('model/model.json', url))).version, 8);
  for (const path of [
    '/model/notes.txt',
    '/model/',
    '/model/../beside.txt',
    '/../cli.js',
    '/%2e%2e/cli.js',
    '/%',
  ])
    assert.equal(await statusOf(url, { path }), 404, path);
  assert.equal(await statusOf(url, { headers: { host: 'other.example' } }), 403);
  assert.match(run('serve', '--port', url.port).stderr, /cannot use port/);
});

test('serve gives Pyodide from where it is installed, and the packages of a folder', async (t) => {
  mkdirSync(join(folder, 'wheels'));
  for (const name of ['numpy.whl', 'notes.txt']) writeFileSync(join(folder, 'wheels', name), '');
  const url = await serve(t, '--packages', 'wheels');
  assert.equal(url.search, '?packages=packages');
  const paths = [
    '/pyodide/pyodide.asm.wasm',
    '/packages/numpy.whl',
    '/packages/notes.txt',
    '/pyodide/console.html',
  ];
  assert.deepEqual(await Promise.all(paths.map((path) => statusOf(url, { path }))), [200, 200, 404, 404]);
  assert.match(run('serve', '--packages', 'absent').stderr, /absent: there is no such folder/);
});

test('serve answers ranges and revalidation, and allows threads', async (t) => {
  const url = await serve(t, 'small');
  for (const file of [new URL('page.css', url), new URL('model/model.json', url)]) {
    const whole = await fetch(file);
    const bytes = Buffer.from(await whole.arrayBuffer());
    const tag = whole.headers.get('etag');
    assert.equal(whole.headers.get('cross-origin-opener-policy'), 'same-origin');
    assert.equal(whole.headers.get('cross-origin-embedder-policy'), 'require-corp');
    for (const [headers, status, body = Buffer.of()] of [
      [{ range: 'bytes=5-2' }, 416],
      [{ range: `bytes=${bytes.length}-` }, 416],
      [{ range: 'bytes=0-0' }, 206, bytes.subarray(0, 1)],
      [{ range: 'bytes=-3' }, 206, bytes.subarray(-3)],
      [{ range: `bytes=2-${'9'.repeat(30)}` }, 206, bytes.subarray(2)],
      [{ range: 'bytes=0-1,5-6' }, 200, bytes],
      [{ range: 'lines=1-2' }, 200, bytes],
      [{ range: 'bytes=1-2', 'if-range': '"older"' }, 200, bytes],
      [{ 'if-none-match': `"older", W/${tag}` }, 304],
      [{ 'if-none-match': '"older"' }, 200, bytes],
      [{ 'if-modified-since': whole.headers.get('last-modified') }, 304],
    ]) {
      const response = await fetch(file, { headers });
      assert.equal(response.status, status, JSON.stringify(headers));
      assert.deepEqual(Buffer.from(await response.arrayBuffer()), body);
    }
    for (const range of ['bytes=', 'bytes=-', 'bytes=--1', 'bytes=a-b', 'bytes=-0', 'bytes=1e3-2.5'])
      assert.ok([200, 206, 416].includes(await statusOf(file, { headers: { range } })), range);
  }
});

test('serve finds a shard whose path has a query and escapes', async (t) => {
  mkdirSync(join(folder, 'signed/more'), { recursive: true });
  const files = tfjsFiles((model) => (model.weightsManifest[0].paths[1] = 'more%2Fb%20c.bin?sig=1'));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, 'signed', name), bytes);
  const graph = await tf.io.loadGraph(new URL('model/model.json', await serve(t, 'signed')));
  assert.equal(graph.getTensorByName('wide:0').dtype, 'int64');
});
