// Each function prints one table. `run` holds the host, the engines' names, the rounds and a filter for rows.
import { existsSync } from 'node:fs';
import { engines } from './engines/index.mjs';
import { median } from './race.mjs';
import { head, line, tableFoot, tableHead, tableRow } from './report.mjs';
import { sets } from './rows/index.mjs';

const COLD_STARTS = 11;
const allRows = Object.values(sets).flat();
const figure = (value) => value?.toPrecision(3) ?? '';
const ratio = (a, b) => (Number.isFinite(a / b) ? `${(a / b).toFixed(2)}x` : '');

/** Those of the engines' names that have work in these rows. */
const runningAny = (rows, names) =>
  engines
    .filter(({ name, key }) => names.includes(name) && rows.some((row) => row[key]))
    .map(({ name }) => name);

const oneThread = (set) => ({
  rows: sets[set],
  async print(rows, { host, names: all, rounds }) {
    const names = runningAny(rows, all);
    console.log(tableHead(set, names));
    const allTimes = [];
    for (const { name: row } of rows) {
      allTimes.push(await host.call('raceOneThread', { row, names, rounds }, 'one thread'));
      console.log(tableRow(row, names, allTimes.at(-1)));
    }
    console.log(tableFoot(names, allTimes));
  },
});

const networks = {
  rows: sets.networks,
  async print(rows, run) {
    if (!run.host.isPage) {
      console.log('Skipping "networks": LiteRT.js needs a page. Add --in chromium.\n');
    } else if (!rows.every((row) => existsSync(row.litert.model))) {
      console.log(
        'Skipping "networks": make its files with `make networks PYTHON=a-python-with-tensorflow`.\n',
      );
    } else {
      await oneThread('networks').print(rows, run);
    }
  },
};

const peak = {
  rows: allRows.filter((row) => row.flops),
  async print(rows, { host, names: [ours], rounds }) {
    console.log(head(['peak, GFLOP/s', ours, 'register-only loop', 'share']));
    for (const { name: row, flops } of rows) {
      const { [ours]: ms, ...loops } = await host.call('racePeak', { row, rounds }, 'one thread');
      const least = Math.min(...Object.values(loops));
      console.log(
        line([
          row,
          figure(flops / ms / 1e6),
          figure(flops / least / 1e6),
          `${Math.round((100 * least) / ms)}%`,
        ]),
      );
    }
    console.log();
  },
};

const start = {
  rows: [sets.kernel.at(-1), ...sets.model],
  async print(rows, { host, names: [ours] }) {
    const names = [ours, 'TF.js'];
    console.log(head(['start', ...names, 'TF.js ÷ tensorscope']));
    for (const { name: row, tensorscope } of rows) {
      const samples = names.map(() => []);
      for (let i = 0; i < COLD_STARTS * names.length; i++) {
        samples[i % names.length].push(await host.call('startCold', { row, name: names[i % names.length] }));
      }
      const facts = tensorscope.model
        ? {
            load: `${row}: load, ms`,
            first: `${row}: first run, ms`,
            heap: `${row}: WebAssembly memory, MB`,
            resident: `${row}: the process, MB`,
          }
        : { total: 'import to first result, ms' };
      for (const [key, title] of Object.entries(facts)) {
        const [mine, theirs] = samples.map((all) => median(all.map((sample) => sample[key])));
        if (mine) console.log(line([title, figure(mine), figure(theirs), ratio(theirs, mine)]));
      }
    }
    console.log();
  },
};

const threads = {
  rows: [...sets.kernel, ...sets.nn, ...sets.train, ...sets.model].filter(({ name }) =>
    /^(matmul (1024|255|16 )|exp|add|six|softmax, 1000|conv 3×3, 56)|^gradients|^[a-z-]+$/.test(name),
  ),
  async print(rows, { host, names: all, rounds }) {
    const names = host.isPage ? runningAny(rows, all) : all.slice(0, 1);
    const [ours, ...peers] = names;
    const against = peers.length ? ['speedup over the fastest peer'] : [];
    console.log(head(['two threads, ms per call', ours, 'on one thread', 'speedup', ...peers, ...against]));
    for (const { name: row } of rows) {
      const times = await host.call('raceTwoThreads', { row, names, rounds }, 'two threads');
      const [two, one, ...theirs] = [ours, 'on one thread', ...peers].map((name) => times[name]);
      const lead = against.map(() => ratio(Math.min(...theirs.filter(Boolean)), two));
      console.log(line([row, figure(two), figure(one), ratio(one, two), ...theirs.map(figure), ...lead]));
    }
    console.log();
  },
};

export const tables = {
  ...Object.fromEntries(Object.keys(sets).map((set) => [set, oneThread(set)])),
  networks,
  peak,
  start,
  threads,
};
