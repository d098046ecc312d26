// recorded.test.mjs runs on the engine that this Node loads. This runs it on the other one.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as tf from 'tensorscope';

const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));

function replayOn(engine, node) {
  const run = (...args) => {
    const { error, status, stdout, stderr } = spawnSync(
      node,
      ['--import', './support/force-engine.mjs', ...args],
      {
        cwd: pathOf('.'),
        // Left set, NODE_TEST_CONTEXT would make the child report to this process's runner.
        env: { ...process.env, ENGINE: engine, NODE_TEST_CONTEXT: undefined },
        encoding: 'utf8',
      },
    );
    assert.ifError(error);
    assert.equal(status, 0, stdout + stderr);
    return stdout.trim();
  };
  const question = `import { sysconfig } from 'tensorscope';
    console.log(sysconfig.getBuildInfo().relaxedSimd ? 'relaxed' : 'plain');`;
  assert.equal(
    run('--input-type=module', '--eval', question),
    engine,
    `${node} does not load the ${engine} engine. NEWEST_NODE must name a Node with relaxed SIMD`,
  );
  run('--test-reporter=dot', 'recorded.test.mjs');
}

if (tf.sysconfig.getBuildInfo().relaxedSimd) {
  test("TensorFlow's recorded cases pass on the plain engine", () => replayOn('plain', process.execPath));
} else {
  const isBuilt = readdirSync(pathOf('../dist')).some((file) => /relaxed.*\.wasm$/.test(file));
  test(
    "TensorFlow's recorded cases pass on the relaxed SIMD engine",
    { skip: !isBuilt && 'DEV=1 builds that engine only with RELAXED=1' },
    () => replayOn('relaxed', process.env.NEWEST_NODE || process.execPath),
  );
}
