// Rewrites esbuild's browser bundle smaller. esbuild makes a chunk for each set of importers, and each chunk is
// compressed apart; Rollup puts all that the entry needs in one, and Terser then takes off another twentieth.
import { readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import terser from '@rollup/plugin-terser';
import { keywordTypes } from 'acorn';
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

// Terser gives its shortest names to the first variables, and a function that uses one of those must name its own
// otherwise. With these in front, all functions name their locals alike, which compresses better.
const UNUSED = Array.from({ length: 8 }, (_, i) => `unused${i}`);

function facadeOf(file, names) {
  const keywords = names.filter((name) => Object.hasOwn(keywordTypes, name));
  const plain = names.filter((name) => !keywords.includes(name));
  const renamed = keywords.map((name) => `const _${name}=tf.${name};export{_${name} as ${name}};`);
  return `import tf from"./${file}";export const{${plain}}=tf;${renamed.join('')}\n`;
}

/**
 * `core` exports the library as one object, by default, and also what the lazy chunks need. `facade` is written to
 * export `names` from that object, which spells each name once and hides the rest.
 */
export async function compact(core, names, facade) {
  const replaced = [];
  const bundle = await rollup({
    input: core,
    external: /embedded-engine/,
    plugins: [readWithMaps(replaced)],
    preserveEntrySignatures: 'allow-extension',
  });
  await Promise.all(replaced.map((path) => rm(path)));
  const { output } = await bundle.write({
    dir: dirname(core),
    entryFileNames: '[name]-[hash].js',
    chunkFileNames: ({ name }) => `${name.replace(/-[A-Z0-9]{8}$/, '')}-[hash].js`,
    manualChunks: (id, { getModuleInfo }) => (isAlwaysLoaded(id, getModuleInfo) ? 'browser-core' : null),
    hoistTransitiveImports: false,
    sourcemap: true,
    intro: `var ${UNUSED};`,
    plugins: [
      terser({ module: true, ecma: 2020, compress: { passes: 2, lhs_constants: false, top_retain: UNUSED } }),
    ],
  });
  await writeFile(facade, facadeOf(output[0].fileName, names));
}
