// Prints what a page downloads when it imports each entry, and fails when that is over the entry's ceiling.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'acorn';

const TARGET_BYTES = { 'tensorscope-core': 215_000, tensorscope: 330_000 };
// The full entry misses its target. Its ceiling keeps it from growing unnoticed.
const CEILING_BYTES = { ...TARGET_BYTES, tensorscope: 419_000 };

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

for (const [entry, target] of Object.entries(TARGET_BYTES)) {
  const ceiling = CEILING_BYTES[entry];
  let total = 0;
  for (const name of downloadsOf(entry)) {
    total += gzippedSize(name);
    console.log(`${name.padEnd(48)}${kilobytes(read(name).length)}${kilobytes(gzippedSize(name))} gzipped`);
  }
  console.log(`${'total'.padEnd(58)}${kilobytes(total)} gzipped`);
  const verdict = total > target ? `missed by ${kilobytes(total - target).trim()}` : 'met';
  console.log(`The target of ${target / 1000} KB is ${verdict}. The ceiling is ${ceiling / 1000} KB.\n`);
  if (total > ceiling) {
    console.error(`${entry} is over its ceiling.`);
    process.exitCode = 1;
  }
}
