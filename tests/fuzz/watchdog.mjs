// A thread that ends its process when one case takes too much. It counts CPU time, so a busy machine is no hang.
import { workerData } from 'node:worker_threads';
import { cpuSecondsUsed, report } from './report.mjs';

const { progress } = workerData;
const HANG_SECONDS = 5;
const LOOP_SECONDS = 0.4;
/** The engine may take 4 GB, and a result is copied out of it. */
const MOST_BYTES = 7 * 2 ** 30;

let [seed, since] = [0, 0];

setInterval(() => {
  const cpuSeconds = cpuSecondsUsed();
  if (seed !== Atomics.load(progress, 0)) [seed, since] = [Atomics.load(progress, 0), cpuSeconds];
  const stop = (outcome) => {
    report({ last: seed, isStopped: true, ...outcome });
    process.kill(process.pid, 'SIGKILL');
  };
  if (Atomics.load(progress, 1) && cpuSeconds - since > LOOP_SECONDS) stop({ isCutOff: true });
  if (cpuSeconds - since > HANG_SECONDS) stop({ finding: 'a hang' });
  if (process.memoryUsage.rss() > MOST_BYTES) stop({ finding: 'runaway memory' });
}, 100);
