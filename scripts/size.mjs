// Prints what a page downloads when it imports each entry, and fails when that is over the entry's budget.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'acorn';

const BUDGET_BYTES = { 'tensorscope-core': 215_000, tensorscope: 330_000 };

const read = (name) => readFileSync(`dist/${name}`);
const gzippedSize = (name) => gzipSync(read(name), { level: 9 }).length;
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`.padStart(10);

/** The entry's script with all that it imports statically, and the larger engine, since a page takes only one. */
function downloadsOf(entry) {
  // A set's iterator also visits what is added on the way.
  const scripts = new Set([`${entry}.js`]);
  for (const name of scripts) {
    const { body } = parse(read(name).toString(), { ecmaVersion: 'latest', sourceType: 'module' });
    for (const { source } of body) if (source) scripts.add(basename(source.value));
  }
  const engines = [`${entry}.wasm`, `${entry}-relaxed.wasm`];
  return [...scripts, engines.sort((a, b) => gzippedSize(b) - gzippedSize(a))[0]];
}

for (const [entry, budget] of Object.entries(BUDGET_BYTES)) {
  let total = 0;
  for (const name of downloadsOf(entry)) {
    total += gzippedSize(name);
    console.log(`${name.padEnd(48)}${kilobytes(read(name).length)}${kilobytes(gzippedSize(name))} gzipped`);
  }
  console.log(`${'total'.padEnd(58)}${kilobytes(total)} gzipped, of a budget of ${budget / 1000} KB\n`);
  if (total > budget) {
    console.error(`${entry} is over its budget.`);
    process.exitCode = 1;
  }
}
