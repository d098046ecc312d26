// Adds the built package's new names and parameters to names.txt. A line that no longer holds stays, and still fails.
import * as tf from 'tensorscope';
import { compare, readList, writeList } from './list.mjs';
import { readSurface } from './surface.mjs';

const [listed, actual] = [readList(), readSurface(tf)];
const { broken, unlisted } = compare(listed, actual);
writeList([...actual, ...broken.map(({ line }) => line)]);
console.log(`${unlisted.length} lines are new`);
for (const { line, problem } of broken) console.error(`${line}: ${problem}`);
process.exitCode = broken.length ? 1 : 0;
