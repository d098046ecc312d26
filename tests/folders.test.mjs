// The folders of the source depend on each other in one direction only.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const ROOTS = ['src', 'js'];
const repository = fileURLToPath(new URL('..', import.meta.url));

function importsOf(file, text) {
  if (!file.endsWith('.ts'))
    return [...text.matchAll(/^#include "(.+)"/gm)].map(([, path]) => join('src', path));
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => join(dirname(file), fileName));
}

/** For each folder, the other folders that it imports, each with one import that does so. */
function dependenciesOf(sources) {
  const dependencies = new Map(sources.map(([file]) => [dirname(file), new Map()]));
  for (const [file, text] of sources) {
    for (const target of importsOf(file, text)) {
      if (dirname(target) !== dirname(file))
        dependencies.get(dirname(file)).set(dirname(target), `${file} imports ${target}`);
    }
  }
  return dependencies;
}

/** The imports that make up one cycle, or none. */
function findCycle(dependencies) {
  const cleared = new Set();
  function search(path) {
    const folder = path.at(-1);
    const cycle = path.slice(path.indexOf(folder));
    if (cycle.length > 1) return cycle.slice(1).map((next, i) => dependencies.get(cycle[i]).get(next));
    if (cleared.has(folder)) return undefined;
    for (const next of dependencies.get(folder)?.keys() ?? []) {
      const found = search([...path, next]);
      if (found) return found;
    }
    cleared.add(folder);
  }
  return [...dependencies.keys()].map((folder) => search([folder])).find(Boolean) ?? [];
}

test('no folders import each other, directly or through others', () => {
  const sources = ROOTS.flatMap((root) =>
    readdirSync(join(repository, root), { recursive: true }).map((file) => join(root, file)),
  )
    .filter((file) => /\.(ts|c|h|cpp)$/.test(file))
    .map((file) => [file, readFileSync(join(repository, file), 'utf8')]);
  assert.deepEqual(findCycle(dependenciesOf(sources)), []);
});

test('the check sees includes, types, re-exports and lazy imports', () => {
  const cycleIn = (sources) => findCycle(dependenciesOf(Object.entries(sources)));
  assert.deepEqual(cycleIn({ 'src/a/x.c': '#include "a/b/y.h"', 'src/a/b/y.h': '#include "a/x.h"' }), [
    'src/a/x.c imports src/a/b/y.h',
    'src/a/b/y.h imports src/a/x.h',
  ]);
  const chain = {
    'js/a/x.ts': "import type { Y } from '../b/y.js';",
    'js/b/y.ts': "export * from '../c/z.js';",
  };
  assert.deepEqual(cycleIn(chain), []);
  assert.equal(cycleIn({ ...chain, 'js/c/z.ts': "await import('../a/w.js');" }).length, 3);
});
