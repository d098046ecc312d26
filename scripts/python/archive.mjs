// Packs python/ and its signatures into the archive that Python imports from.
// Usage: archive.mjs [--compile] SIGNATURES ARCHIVE...
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { zipSync } from 'fflate';
import { CHARTS } from './charts.mjs';

// Bytecode that is not checked against its source. Another version of Python passes over it, and reads the source.
const COMPILER = `
import importlib.util, marshal
lambda source, path: (
    importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    + marshal.dumps(compile(source, "/lib/tensorscope-python.zip/" + path, "exec"))
)`;

async function compiled(sources) {
  const { loadPyodide } = await import('pyodide');
  const compile = (await loadPyodide()).runPython(COMPILER);
  return sources.map(([path, source]) => [`${path}c`, compile(source.toString(), path).toJs()]);
}

const { values, positionals } = parseArgs({
  options: { compile: { type: 'boolean' } },
  allowPositionals: true,
});
const [signatures, ...archives] = positionals;
const paths = readdirSync('python', { recursive: true }).filter((path) => path.endsWith('.py'));
const sources = paths.sort().map((path) => [path, readFileSync(`python/${path}`)]);
const files = [
  ...sources,
  ...(values.compile ? await compiled(sources) : []),
  ['matplotlib/charts.js', readFileSync(CHARTS)],
  ['tensorscope/signatures.json', readFileSync(signatures)],
];
const bytes = zipSync(Object.fromEntries(files), { mtime: '2000-01-01' });
for (const archive of archives) writeFileSync(archive, bytes);
