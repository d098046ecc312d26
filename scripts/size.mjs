// Prints what a page downloads for `import 'tensorscope'`, and fails when that is over the budget.
import { readFileSync, readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const BUDGET_BYTES = 200_000;

const gzippedSize = (name) => gzipSync(readFileSync(`dist/${name}`), { level: 9 }).length;
// A page takes one of the engines.
const engines = readdirSync('dist').filter((name) => name.endsWith('.wasm'));
const [largest] = engines.sort((a, b) => gzippedSize(b) - gzippedSize(a));

// A set's iterator also visits what is added on the way, so this follows static imports to any depth.
const files = new Set(['tensorscope.js', largest]);
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`.padStart(10);
let total = 0;
for (const name of files) {
  const bytes = readFileSync(`dist/${name}`);
  for (const [, chunk] of bytes.toString().matchAll(/(?:from|import) ?"\.\/([^"]+)"/g)) files.add(chunk);
  const gzipped = gzippedSize(name);
  total += gzipped;
  console.log(`${name.padEnd(32)}${kilobytes(bytes.length)}${kilobytes(gzipped)} gzipped`);
}
console.log(`${'total'.padEnd(42)}${kilobytes(total)} gzipped, of a budget of ${BUDGET_BYTES / 1000} KB`);
if (total > BUDGET_BYTES) {
  console.error('That is over the budget.');
  process.exitCode = 1;
}
