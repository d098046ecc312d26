// Races the built package against its peers. docs/benchmark.md has the method.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { engines } from './engines/index.mjs';
import { race } from './race.mjs';
import { tableFoot, tableHead, tableRow } from './report.mjs';
import { sets } from './rows/index.mjs';

const [ours, ...peers] = engines;

function refuse(problem) {
  console.error(`${problem}
Usage: make bench ARGS="[--set NAMES] [--only WORDS] [--peers NAMES] [--rounds N]"
  --set     any of ${Object.keys(sets).join(', ')}; all by default
  --only    keep the rows whose name has one of these words
  --peers   any of ${peers.map(({ name }) => name).join(', ')}; all by default
  --rounds  timed samples of each engine on each row
Separate the items of a list with commas.`);
  process.exit(2);
}

function readOptions() {
  const text = { type: 'string' };
  try {
    return parseArgs({ options: { set: text, only: text, peers: text, rounds: { ...text, default: '21' } } })
      .values;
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
const racing = engines.filter(({ name }) => names.includes(name));
const isWanted = (row) => items(options.only ?? '').some((word) => row.name.toLowerCase().includes(word));
const tables = choose(Object.keys(sets), options.set)
  .map((set) => ({ set, rows: sets[set].filter(isWanted) }))
  .filter(({ rows }) => rows.length);
if (!tables.length) refuse(`No row's name has "${options.only}".`);

console.log(
  `Node ${process.versions.node}, ${cpus()[0]?.model}, one thread, float32, median of ${rounds} rounds\n`,
);
for (const { set, rows } of tables) {
  console.log(tableHead(set, names));
  const allTimes = [];
  for (const row of rows) {
    allTimes.push(await race(row, racing, rounds));
    console.log(tableRow(row.name, names, allTimes.at(-1)));
  }
  console.log(tableFoot(names, allTimes));
}
