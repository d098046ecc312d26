// The other tests' files, which the targets start from.
import { readdirSync, readFileSync } from 'node:fs';

const inTests = (path) => new URL(`../${path}`, import.meta.url);

export const records = (path) => readFileSync(inTests(path), 'utf8').trim().split('\n').map(JSON.parse);

export const fixtures = (folder, ending) =>
  readdirSync(inTests(`${folder}/fixtures`))
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => ({ name, bytes: readFileSync(inTests(`${folder}/fixtures/${name}`)) }));
