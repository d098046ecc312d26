// Runs one target's cases. Usage: cases.mjs TARGET FIRST_SEED LAST_SEED CPU_SECONDS
import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import * as tf from 'tensorscope';
import { progress, rethrowUnlessRefusal } from './guard.mjs';
import { Random } from './mutate.mjs';
import { cpuSecondsUsed, report } from './report.mjs';

const [first, last, seconds] = process.argv.slice(3).map(Number);
const { default: runCase } = await import(`./targets/${process.argv[2]}.mjs`);

tf.config.threading.setIntraOpParallelismThreads(1);
const kept = tf.Variable([1, 2]);
const keptGraph = new tf.Graph();
const keptSum = keptGraph.asDefault(() => tf.add(tf.compat.v1.placeholder(tf.int32, [], { name: 'x' }), 1));
const keptSession = new tf.compat.v1.Session({ graph: keptGraph });

function assertStillWorks() {
  assert.deepEqual(
    tf.tidy(() => kept.mul(3).numpy().tolist()),
    [3, 6],
  );
  assert.equal(keptSession.run(keptSum, { feedDict: { 'x:0': 4 } }).valueOf(), 5);
}

new Worker(new URL('watchdog.mjs', import.meta.url), { workerData: { progress } }).unref();
let [seed, accepted] = [first - 1, 0];
// Also reached by a rejection that nobody handles, or a promise that never settles.
process.on('exit', () => report({ accepted, last: seed }));

// Memory is never given back, so after a huge tensor a new process takes over.
while (seed < last && cpuSecondsUsed() < seconds && tf.memory().heapBytes < 2 ** 29) {
  Atomics.store(progress, 0, ++seed);
  try {
    await runCase(new Random(seed)).then(() => accepted++, rethrowUnlessRefusal);
  } catch (error) {
    report({ last: seed, finding: String(error?.stack ?? error).slice(0, 1500) });
    if (error instanceof WebAssembly.RuntimeError) break;
  }
  assertStillWorks();
  if (seed % 64) continue;
  report({ accepted, last: seed });
  accepted = 0;
  await setImmediate();
}
