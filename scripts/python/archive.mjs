// Packs python/ and its signatures into the archive that Python imports from. Usage: archive.mjs SIGNATURES ARCHIVE...
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';

const [signatures, ...archives] = process.argv.slice(2);
const sources = readdirSync('python', { recursive: true }).filter((path) => path.endsWith('.py'));
const files = Object.fromEntries(sources.sort().map((path) => [path, readFileSync(`python/${path}`)]));
const bytes = zipSync(
  { ...files, 'tensorscope/signatures.json': readFileSync(signatures) },
  { mtime: '2000-01-01' },
);
for (const archive of archives) writeFileSync(archive, bytes);
