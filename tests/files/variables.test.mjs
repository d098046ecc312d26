import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { list, refuses } from '../support/expect.mjs';
import { anyArray, contents, fixture, forAll, rejects, scratchFolder, survivesDamage } from './support.mjs';

const { loadSafetensors, restoreVariables, saveSafetensors, saveVariables } = tf.io;
const v1 = tf.compat.v1;
const folder = scratchFolder();

function safetensors(header, data) {
  const json = Buffer.from(JSON.stringify(header));
  return new Blob([BigUint64Array.of(BigInt(json.length)), json, data]);
}

test('any tensors come back from safetensors', () =>
  forAll(fc.dictionary(fc.string(), anyArray(), { maxKeys: 4 }), async (arrays) => {
    const entries = (named) => Object.entries(named).map(([name, array]) => [name, contents(array)]);
    assert.deepEqual(
      entries(await loadSafetensors(await saveSafetensors({ values: arrays, path: null }))),
      entries(arrays),
    );
  }));

test('a file in the first format opens', async () => {
  const variables = {
    dense: { kernel: tf.Variable(tf.zeros([1, 2])), bias: tf.Variable(tf.zeros([1], tf.bfloat16)) },
    state: [tf.Variable(0n, { dtype: tf.int64 }), tf.Variable([false, true])],
    labels: tf.Variable([['', '', '']]),
  };
  await restoreVariables(variables, fixture('saved-format-1.safetensors'));
  const { dense, state, labels } = variables;
  assert.deepEqual([dense.kernel, dense.bias, ...state, labels].map(list), [
    [[0.5, -1.25]],
    [1.5],
    2n ** 60n + 1n,
    [true, false],
    [['cat', 'é', '']],
  ]);
});

test("other programs' files open, and a later format or a wrong layout is refused", async () => {
  const x = { dtype: 'F32', shape: [2], data_offsets: [0, 8] };
  const load = (header) => loadSafetensors(safetensors(header, Float32Array.of(1, 2)));
  assert.deepEqual((await load({ x, __metadata__: { format: 'pt' } })).x.tolist(), [1, 2]);
  await rejects(load({ x, __metadata__: { 'tensorscope.format': '2' } }), /Update/, 'UnimplementedError');
  await rejects(load({ x: { ...x, dtype: 'F8_E4M3' } }), /'x'.*F8_E4M3/, 'UnimplementedError');
  await rejects(load({ x, y: x }), /overlap/);
  await rejects(load({ x: { ...x, shape: [1e9], data_offsets: [0, 4e9] } }), /cut short/);
  await survivesDamage(await saveSafetensors({ x: [1.5], words: ['a', 'b'] }), loadSafetensors);
});

test('a list goes by names, which must differ', async () => {
  const bytes = await saveVariables([tf.Variable(1, { name: 'a' }), tf.Variable(2, { name: 'scope/b' })]);
  assert.deepEqual(Object.keys(await loadSafetensors(bytes)), ['a', 'scope/b']);
  await rejects(saveVariables([tf.Variable(1), tf.Variable(2)]), /two variables go by 'Variable'/);
  await rejects(saveVariables({ w: tf.constant(1) }), /'w' is .* not a variable/);
});

test('what is saved is the value at the call, and the last save to a path stays', async () => {
  const [w, path] = [tf.Variable(tf.zeros([100_000])), join(folder, 'new/w.safetensors')];
  const first = saveVariables({ w }, path);
  const second = saveVariables({ w: tf.Variable(7) }, path);
  w.assignAdd(tf.ones([100_000]));
  w.dispose();
  await second;
  assert.equal((await loadSafetensors(await first)).w.data[0], 0);
  assert.equal((await loadSafetensors(path)).w.item(), 7);
});

test('a restore that does not fit lists every mismatch and changes nothing', async () => {
  const bytes = await saveSafetensors({ fits: 5, shape: [1, 2], dtype: 1.5, kernal: 1 });
  const variables = {
    fits: tf.Variable(0),
    shape: tf.Variable([0]),
    dtype: tf.Variable(0),
    kernel: tf.Variable(0),
  };
  await rejects(
    restoreVariables(variables, bytes),
    /'kernel' is not in the file. Did you mean 'kernal'.*'shape' is int32 \(1,\), but the file has int32 \(2,\).*'dtype' is int32 \(\), but the file has float32.*'kernal' is in the file/s,
  );
  await rejects(restoreVariables({ fits: variables.fits }, bytes), /partial: true/);
  variables.kernel.dispose();
  const withDisposed = { fits: variables.fits, kernal: variables.kernel };
  await rejects(restoreVariables(withDisposed, bytes, true), /disposed/, 'FailedPreconditionError');
  assert.equal(list(variables.fits), 0);
  const { numTensors } = tf.memory();
  assert.deepEqual(await restoreVariables({ fits: variables.fits }, bytes, { partial: true }), [
    'shape',
    'dtype',
    'kernal',
  ]);
  assert.deepEqual([list(variables.fits), tf.memory().numTensors], [5, numTensors]);
});

test('a save that fails midway leaves the old file whole, and nothing beside it', () => {
  const own = scratchFolder();
  const path = join(own, 'w.safetensors');
  writeFileSync(path, 'old');
  const script = `import * as tf from 'tensorscope';
    process.on('SIGXFSZ', () => {});
    await tf.io.saveVariables({ w: tf.Variable(tf.zeros([1e5])) }, process.argv[1]).catch((e) => console.log(e.name));`;
  const limited = [
    '-c',
    'ulimit -f 8; exec "$@"',
    'sh',
    process.execPath,
    '--input-type=module',
    '-e',
    script,
    path,
  ];
  assert.equal(
    spawnSync('sh', limited, { encoding: 'utf8', cwd: fixture('') }).stdout,
    'ResourceExhaustedError\n',
  );
  assert.deepEqual([readFileSync(path, 'utf8'), readdirSync(own)], ['old', ['w.safetensors']]);
});

test("a save follows a link and keeps the file's permissions", async () => {
  const [path, link] = [join(folder, 'private'), join(folder, 'link')];
  writeFileSync(path, '', { mode: 0o600 });
  symlinkSync(path, link);
  await saveSafetensors({ x: 1 }, link);
  assert.deepEqual([lstatSync(link).isSymbolicLink(), statSync(path).mode & 0o777], [true, 0o600]);
  assert.equal((await loadSafetensors(path)).x.item(), 1);
  await rejects(saveSafetensors({ x: 1 }, folder), /is a folder/, 'FailedPreconditionError');
});

function model(size = 2) {
  return new tf.Graph().asDefault((graph) => {
    const w = v1.variableScope('fc', () => v1.getVariable('w', [size]));
    const step = v1.Variable(3, { name: 'step', trainable: false });
    const [saver, init] = [new v1.train.Saver(), v1.globalVariablesInitializer()];
    return { graph, w, step, saver, init, sess: new v1.Session() };
  });
}

test('a Saver carries values to a session that was never initialised', async () => {
  const [first, second] = [model(), model()];
  await rejects(first.saver.save(first.sess), /fc\/w|step/, 'FailedPreconditionError');
  first.sess.run(first.init);
  const path = await first.saver.save(first.sess, join(folder, 'model'), { globalStep: first.step });
  assert.equal(path, join(folder, 'model-3'));
  second.graph.finalize();
  assert.deepEqual(await second.saver.restore(second.sess, path), []);
  assert.deepEqual(second.sess.run([second.w, second.step]), first.sess.run([first.w, first.step]));
  assert.deepEqual(Object.keys(await loadSafetensors(path)), ['fc/w', 'step']);
});

test('a Saver restores all or nothing, renames, and tells what it left out', async (t) => {
  const { graph, sess, saver, init, step } = model();
  sess.run(init);
  await rejects(
    saver.restore(sess, await saveSafetensors({ step: 9 })),
    /'fc\/w' is not in/,
    'NotFoundError',
  );
  await rejects(saver.restore(sess, await saveSafetensors({ step: 9, 'fc/w': [0.5] })), /float32 \(1,\)/);
  assert.equal(sess.run(step).item(), 3);

  const warn = t.mock.method(console, 'warn', () => {});
  const bytes = await saveSafetensors({ step: 4, count: 5, 'fc/w': [0.5, 1] });
  assert.deepEqual(await new v1.train.Saver({ count: step }).restore(sess, bytes), ['step', 'fc/w']);
  assert.deepEqual([sess.run(step).item(), warn.mock.callCount()], [5, 0]);
  await saver.restore(sess, bytes);
  assert.match(warn.mock.calls[0].arguments[0], /no variable takes count/);
  refuses(() => new v1.train.Saver([tf.Variable(1)]), /saveVariables/);
  await rejects(saveVariables(graph.getCollection('variables')), /Saver/);
});

test('training goes on from a file exactly as it would have', async () => {
  function trainer() {
    const [w, optimizer] = [tf.Variable([1.5, -2]), new tf.keras.optimizers.Adam(0.1)];
    optimizer.build([w]);
    const step = () => optimizer.applyGradients([[w.mul(2), w]]);
    return { w, step, state: { w, optimizer: optimizer.variables } };
  }
  const [first, second] = [trainer(), trainer()];
  first.step();
  first.step();
  await restoreVariables(second.state, await saveVariables(first.state));
  first.step();
  second.step();
  assert.deepEqual(list(second.w), list(first.w));
});

test('a header whose fields are objects is refused, or they are passed over', async () => {
  const file = (header) => {
    const json = JSON.stringify(header);
    return new Blob([BigUint64Array.of(BigInt(json.length)), json]);
  };
  const noText = { toString: 1 };
  const entry = { dtype: noText, shape: [0], data_offsets: [0, 0] };
  await rejects(tf.io.loadSafetensors(file({ x: entry })), /no dtype for an object/, 'UnimplementedError');
  assert.deepEqual(await tf.io.loadSafetensors(file({ __metadata__: { 'tensorscope.format': noText } })), {});
});
