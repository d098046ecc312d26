// Rewrites esbuild's browser bundle smaller. esbuild makes a chunk for each set of importers, and each chunk is
// compressed apart; Rollup puts all that the entry needs in one, and Terser then takes off another twentieth.
import { readFile, rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import terser from '@rollup/plugin-terser';
import { rollup } from 'rollup';

const readWithMaps = (paths) => ({
  name: 'read-with-maps',
  async load(path) {
    paths.push(path, `${path}.map`);
    return { code: await readFile(path, 'utf8'), map: await readFile(`${path}.map`, 'utf8') };
  },
});

function isAlwaysLoaded(id, getModuleInfo) {
  const { isEntry, importers } = getModuleInfo(id);
  return isEntry || importers.some((importer) => isAlwaysLoaded(importer, getModuleInfo));
}

export async function compact(entry) {
  const replaced = [];
  const bundle = await rollup({
    input: entry,
    external: /embedded-engine/,
    plugins: [readWithMaps(replaced)],
    preserveEntrySignatures: 'strict',
  });
  await Promise.all(replaced.map((path) => rm(path)));
  await bundle.write({
    dir: dirname(entry),
    entryFileNames: basename(entry),
    chunkFileNames: ({ name }) => `${name.replace(/-[A-Z0-9]{8}$/, '')}-[hash].js`,
    manualChunks: (id, { getModuleInfo }) => (isAlwaysLoaded(id, getModuleInfo) ? 'browser-core' : null),
    hoistTransitiveImports: false,
    sourcemap: true,
    plugins: [terser({ module: true, compress: { passes: 2 } })],
  });
}
