// Races the built package against its peers. docs/benchmark.md has the method.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { engines } from './engines/index.mjs';
import { hosts } from './hosts.mjs';
import { tables } from './tables.mjs';

const [ours, ...peers] = engines;

function refuse(problem) {
  console.error(`${problem}
Usage: make bench ARGS="[--all] [--in HOSTS] [--set NAMES] [--only WORDS] [--peers NAMES] [--rounds N]"
  --all     every table, in every host
  --in      any of ${Object.keys(hosts).join(', ')}; node by default
  --set     any of ${Object.keys(tables).join(', ')}; all but threads by default
  --only    keep the rows whose name has one of these words
  --peers   any of ${peers.map(({ name }) => name).join(', ')}; all by default
  --rounds  timed samples of each engine on each row
Separate the items of a list with commas.`);
  process.exit(2);
}

function readOptions() {
  const text = { type: 'string' };
  try {
    const options = {
      all: { type: 'boolean' },
      in: text,
      set: text,
      only: text,
      peers: text,
      rounds: { ...text, default: '21' },
    };
    return parseArgs({ options }).values;
  } catch (error) {
    return refuse(error.message);
  }
}

const items = (list) => list.split(',').map((item) => item.trim().toLowerCase());

function choose(names, list) {
  if (list === undefined) return names;
  const find = (item) =>
    names.find((name) => name.toLowerCase() === item) ?? refuse(`"${item}" is not known.`);
  return [...new Set(items(list).map(find))];
}

const options = readOptions();
const rounds = Number(options.rounds);
if (!Number.isInteger(rounds) || rounds < 1)
  refuse(`--rounds takes a whole number above 0, not "${options.rounds}".`);
const names = [
  ours.name,
  ...choose(
    peers.map(({ name }) => name),
    options.peers,
  ),
];
const isWanted = (row) => items(options.only ?? '').some((word) => row.name.toLowerCase().includes(word));
const wanted = choose(Object.keys(tables), options.set)
  .filter((set) => set !== 'threads' || options.set || options.all)
  .map((set) => ({ print: tables[set].print, rows: tables[set].rows.filter(isWanted) }))
  .filter(({ rows }) => rows.length);
if (!wanted.length) refuse(`No row's name has "${options.only}".`);

for (const name of choose(Object.keys(hosts), options.in ?? (options.all ? undefined : 'node'))) {
  const host = await hosts[name]();
  try {
    console.log(`${host.title}, ${cpus()[0]?.model}, float32, median of ${rounds} rounds\n`);
    for (const { print, rows } of wanted) await print(rows, { host, names, rounds });
  } finally {
    await host.close();
  }
}
