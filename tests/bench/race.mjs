// Checks and times one row. Nothing here is particular to Node.

const WARM_UP_MS = 200;
const SAMPLE_MS = 8;
const TOLERANCE = 1e-4; // of the largest result: sums taken in another order round differently
const HOPELESS = 6; // an engine this many times slower than the best peer gets only the first few rounds
const FEW_ROUNDS = 3;

// The same values in [-2, 2) on every run.
export function makeInput(shape, position) {
  let state = position + 1;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 30 - 2;
  return { shape, data: Float32Array.from({ length: shape.reduce((a, b) => a * b, 1) }, next) };
}

// Says how two results differ, or gives null.
export function difference(a, b) {
  if (String(a.shape) !== String(b.shape) || a.data.length !== b.data.length) {
    return `shapes [${a.shape}] and [${b.shape}]`;
  }
  const limit = TOLERANCE * a.data.reduce((largest, x) => Math.max(largest, Math.abs(x)), 0);
  const at = a.data.findIndex((x, i) => !(Math.abs(x - b.data[i]) <= limit));
  return at < 0 ? null : `${a.data[at]} and ${b.data[at]} at element ${at}`;
}

async function checkAgreement(row, [first, ...others]) {
  const expected = await first.job.result();
  for (const { name, job } of others.filter((other) => other.job.result)) {
    const found = difference(expected, await job.result());
    if (found) throw new Error(`${row.name}: ${first.name} and ${name} disagree: ${found}`);
  }
}

async function msPerCall(job, count) {
  const start = performance.now();
  await job.repeat(count);
  return (performance.now() - start) / count;
}

// Runs the job until the JavaScript engine has optimised it. Gives the number of calls that fill a sample.
async function warmUp(job) {
  const end = performance.now() + WARM_UP_MS;
  let count = 1;
  for (let batches = 0; batches < 3 || performance.now() < end; batches++) {
    count = Math.min(count * 8, Math.ceil(SAMPLE_MS / (await msPerCall(job, count))));
  }
  return count;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

// Gives the median ms per call by engine name. The first engine is ours. Engines take turns in short samples, in
// rotating order, so that a drift in the machine's speed falls on all alike.
export async function race(row, engines, rounds, { pauseMs } = {}) {
  const inputs = row.inputs.map(makeInput);
  const runners = [];
  for (const { name, key, load } of engines.filter(({ key }) => row[key])) {
    const { prepare } = await load();
    runners.push({ name, job: await prepare(row[key], inputs, row), samples: [] });
  }
  await checkAgreement(row, runners);
  for (const runner of runners) runner.count = await warmUp(runner.job);
  let racing = runners;
  for (let round = 0; round < rounds; round++) {
    if (round === FEW_ROUNDS) {
      const best = Math.min(...runners.slice(1).map(({ samples }) => median(samples)));
      racing = runners.filter(({ samples }, i) => i === 0 || median(samples) < HOPELESS * best);
    }
    for (let turn = 0; turn < racing.length; turn++) {
      const { job, count, samples } = racing[(round + turn) % racing.length];
      if (pauseMs) await new Promise((resolve) => setTimeout(resolve, pauseMs));
      if (count > 1) await job.repeat(1); // brings its data back into cache
      samples.push(await msPerCall(job, count));
    }
  }
  for (const { job } of runners) await job.dispose();
  return Object.fromEntries(runners.map(({ name, samples }) => [name, median(samples)]));
}
