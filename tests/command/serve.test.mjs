import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { scratchFolder } from '../files/support.mjs';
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
