// Reads llvm-cov's summary, prints the line coverage of each folder of the core, and fails below the floor.
import { json } from 'node:stream/consumers';

const FLOOR = 90;

const [{ files, totals }] = (await json(process.stdin)).data;
const folders = new Map();
for (const { filename, summary } of files) {
  const folder = /.*(src\/\w+)/.exec(filename)[1];
  const { covered = 0, count = 0 } = folders.get(folder) ?? {};
  folders.set(folder, { covered: covered + summary.lines.covered, count: count + summary.lines.count });
}
for (const [name, { covered, count }] of folders.set('all', totals.lines)) {
  console.log(
    `${name.padEnd(14)}${((100 * covered) / count).toFixed(1).padStart(6)}%  ${covered} of ${count} lines`,
  );
}
if (totals.lines.percent < FLOOR) {
  console.error(`Line coverage is below ${FLOOR}%.`);
  process.exitCode = 1;
}
