// The measurements, which run in Node or in a page. Arguments and results are plain data.
import { engines } from './engines/index.mjs';
import { makeInput, race } from './race.mjs';
import { findRow } from './rows/index.mjs';
import { settings } from './settings.mjs';

const [ours] = engines;
const named = (names) => engines.filter(({ name }) => names.includes(name));

export const raceOneThread = ({ row, names, rounds }) => race(findRow(row), named(names), rounds);

export async function racePeak({ row, rounds }) {
  const { peaks } = await import('./engines/peak.mjs');
  return race(findRow(row), [ours, ...peaks], rounds);
}

/** Must come before any other use of the peers that it names. */
export async function raceTwoThreads({ row, names, rounds }) {
  if (names.length > 1) settings.threads = 2;
  const { onThreads } = await ours.load();
  const variants = [2, 1].map((count) => ({
    ...ours,
    name: count > 1 ? ours.name : 'on one thread',
    load: () => onThreads(count),
  }));
  // The pause lets the last engine's threads stop spinning.
  return race(findRow(row), [...variants, ...named(names).slice(1)], rounds, { pauseMs: 20 });
}

/** Must be the first thing that its process or page does. */
export async function startCold({ row: title, name }) {
  const row = findRow(title);
  const [{ key, load }] = named([name]);
  const inputs = row.inputs.map(makeInput);
  const start = performance.now();
  const { prepare, heapBytes } = await load();
  const imported = performance.now();
  const job = await prepare(row[key], inputs, row);
  const loaded = performance.now();
  await (row[key].model ? job.repeat(1) : job.result());
  const done = performance.now();
  await job.repeat(3);
  return {
    total: done - start,
    load: loaded - imported,
    first: done - loaded,
    heap: heapBytes() / 1e6,
    resident: globalThis.process?.memoryUsage?.().rss / 1e6,
  };
}
