// `make sweep`: times every op and its gradient, here and in native TensorFlow. docs/benchmark.md has the method.
//   --only PATTERN   the cases whose family or name matches, as in "^reductions" or "Pow.*float64"
//   --slice I/N      of those, the Ith of N equal runs
//   --python PATH    a Python with TensorFlow, for the native times that build/sweep/ does not hold yet
//   --all            prints every case, and not only the outliers
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { whyAccepted } from './reasons.mjs';

// A call is timed a few times only, so V8 must optimise the engine from the start.
setFlagsFromString('--no-liftoff');
const tf = await import('../../../dist/node.js');
const { cases } = await import('./table.mjs');
const { timeHere } = await import('./here.mjs');

const [SMALL, LARGE] = [100_000, 1_000_000];
const [MOST_RATIO, MOST_GROWTH] = [4, 15];
const [QUICK, CAREFUL] = [
  { turns: 4, ms: 10 },
  { turns: 8, ms: 20 },
];
const FOLDER = fileURLToPath(new URL('../../../build/sweep/', import.meta.url));
const [JOBS, NATIVE_TIMES] = [`${FOLDER}jobs.json`, `${FOLDER}native.jsonl`];

// Ten small calls touch as much memory as a large one, so that the caches favour neither.
const callsOf = ({ call }) => [SMALL, LARGE].map((n) => [call(n), LARGE / n]);
const keyOf = ({ call }) =>
  createHash('sha1')
    .update(JSON.stringify(call(LARGE)))
    .digest('base64');

function readNativeTimes() {
  const lines = readFileSync(NATIVE_TIMES, 'utf8').split('\n').filter(Boolean);
  return new Map(lines.map((line) => JSON.parse(line)).map((entry) => [entry.key, entry]));
}

function nativeTimes(chosen, python) {
  mkdirSync(FOLDER, { recursive: true });
  appendFileSync(NATIVE_TIMES, '');
  const known = readNativeTimes();
  const missing = chosen.filter((one) => !known.has(keyOf(one)));
  if (!missing.length || !python) return known;
  const jobs = missing.map((one) => ({
    key: keyOf(one),
    name: one.name,
    calls: callsOf(one),
    effort: QUICK,
  }));
  writeFileSync(JOBS, JSON.stringify(jobs));
  execFileSync(python, [fileURLToPath(new URL('native.py', import.meta.url)), JOBS, NATIVE_TIMES], {
    stdio: 'inherit',
    // glibc would hand large results back to the system, and each call would then be timed on page faults.
    env: {
      ...process.env,
      TF_CPP_MIN_LOG_LEVEL: '3',
      MALLOC_MMAP_MAX_: '0',
      MALLOC_TRIM_THRESHOLD_: `${2 ** 30}`,
    },
  });
  return readNativeTimes();
}

function measure(one, native, effort) {
  const [small, large] = callsOf(one).map(([call, copies]) => timeHere(call, copies, effort));
  const [ratio, growth] = [large / native?.[1], large / small];
  return { large, ratio, growth, isOutlier: ratio > MOST_RATIO || growth > MOST_GROWTH };
}

const figure = (value, unit = '') => (Number.isFinite(value) ? `${Number(value.toPrecision(3))}${unit}` : '');
const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

const { values: options } = parseArgs({
  options: {
    slice: { type: 'string', default: '1/1' },
    only: { type: 'string', default: '' },
    python: { type: 'string' },
    all: { type: 'boolean' },
  },
});
const pattern = new RegExp(options.only);
const [slice, slices] = options.slice.split('/').map(Number);
const chosen = cases
  .filter(({ family, name }) => pattern.test(family) || pattern.test(name))
  .filter((_, i, { length }) => Math.floor((i * slices) / length) === slice - 1);
const natives = nativeTimes(chosen, options.python);
tf.config.threading.setIntraOpParallelismThreads(1);

const [ratios, accepted] = [[], new Map()];
let unexplained = 0;
printRow('a million elements', 'ms', 'native ms', '÷ native', '÷ a tenth the size', "native's");
printRow('---', ...Array(5).fill('--:'));
for (const one of chosen) {
  const native = natives.get(keyOf(one))?.ms;
  const reason = whyAccepted(one.name);
  let result = measure(one, native, QUICK);
  if (result.isOutlier && !reason) result = measure(one, native, CAREFUL);
  const { large, ratio, growth, isOutlier } = result;
  if (native) ratios.push(ratio);
  if (isOutlier && reason) accepted.set(reason, [...(accepted.get(reason) ?? []), { ...one, ratio }]);
  if (isOutlier && !reason) unexplained++;
  if (options.all || (isOutlier && !reason)) {
    const times = [ratio, growth, native?.[1] / native?.[0]].map((value) => figure(value, 'x'));
    printRow(one.name, figure(large), figure(native?.[1]), ...times);
  }
}

for (const [reason, outliers] of accepted) {
  console.log(`\nOutliers that stay, because ${reason}:`);
  for (const { name, ratio } of outliers) console.log(`- ${name} ${figure(ratio, 'x')}`);
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`\n${chosen.length} cases, of which ${unexplained} are outliers without a reason.`);
if (ratios.length)
  console.log(`The ${ratios.length} with a native time take ${figure(mean, 'x')} that, as a geometric mean.`);
process.exitCode = unexplained ? 1 : 0;
