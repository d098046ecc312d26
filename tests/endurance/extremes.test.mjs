// The engine's size_t has 32 bits, unlike that of the native tests. Here every op of the real package gets empty
// tensors with huge axes, and huge sizes. A call may be refused, but it must neither trap nor hang.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';

const CALLS_PER_OP = process.env.SOAK ? 2000 : 100;
const PATIENCE_SECONDS = 20;

test('no op traps or hangs on huge or empty shapes', async (context) => {
  const call = new Uint8Array(new SharedArrayBuffer(1024));
  const worker = new Worker(new URL('extreme-calls.mjs', import.meta.url), {
    workerData: { call, callsPerOp: CALLS_PER_OP },
  });
  let last;
  const watchdog = setInterval(() => {
    const current = Buffer.from(call).toString();
    if (current === last) worker.emit('error', new Error(`this call hangs: ${current.trim()}`));
    last = current;
  }, PATIENCE_SECONDS * 1000);
  try {
    const [{ calls, accepted }] = await once(worker, 'message');
    context.diagnostic(`${calls} calls, of which ${accepted} were accepted`);
    assert.ok(accepted > calls / 10 && accepted < calls);
  } finally {
    clearInterval(watchdog);
    await worker.terminate();
  }
});
