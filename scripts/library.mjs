// Bundles the library: one set of options for both entries, for Node and browsers, and for the playground's worker.
import { resolve } from 'node:path';
import { build } from 'rolldown';
import { gatherNamespaces, restoreClassNames } from './minify.mjs';

/** An entry's files in dist/ are named after its engine, except for Node's. */
export const ENTRIES = {
  tensorscope: { source: 'js/index.ts', nodeName: 'node' },
  'tensorscope-core': { source: 'js/core.ts', nodeName: 'node-core' },
};

// Errors and printed objects show their class's name, so the minifier leaves those alone. Restoring them afterwards,
// as esbuild does, would slow every op: V8 11 cannot optimise a constructor whose base class had its name redefined.
const MINIFY = { mangle: { keepNames: { class: true, function: false } } };

// All that the import needs goes in one chunk, because each is compressed apart and costs a request.
const isForJavaScript = (id) => !/js.python./.test(id);
// So does all that reading a graph needs.
const FEW_CHUNKS = {
  codeSplitting: {
    groups: [
      { name: 'library', tags: ['$initial'], test: isForJavaScript },
      { name: 'readers', test: /js.io.readers/ },
    ],
  },
};

const CLASSIC_SCRIPT = {
  codeSplitting: false,
  // The library awaits its engine, which a classic script can do only inside a function. The bundler does not see
  // these names, so no module may have them at its top level.
  banner:
    'globalThis.tensorscope = (async () => { let receivedLibrary; const receive = (tf) => (receivedLibrary = tf);',
  footer: 'return receivedLibrary; })();',
};

/** Every bundle of an entry shares one copy of the embedded engine, unless it must hold its own. */
const linkEmbeddedEngine = (file, isInlined) => ({
  name: 'link-embedded-engine',
  resolveId: {
    filter: { id: /embedded-engine\.js$/ },
    handler: () => (isInlined ? resolve('dist', file) : { id: `./${file}`, external: true }),
  },
});

const LINK_HDF5 = {
  name: 'link-hdf5',
  resolveId: { filter: { id: /^h5wasm$/ }, handler: () => ({ id: './h5wasm.js', external: true }) },
};

/** Writes the one copy of h5wasm that all bundles share, and gives the paths of its modules. */
export async function bundleHdf5() {
  const { output } = await build({
    input: { h5wasm: 'h5wasm' },
    tsconfig: false,
    output: { dir: 'dist', codeSplitting: false },
  });
  return output.flatMap(({ moduleIds = [] }) => moduleIds);
}

/** jpeg-js wraps its output in Node's Buffer whenever it is bundled, and a page has none. */
const JPEG_WITHOUT_BUFFER = {
  name: 'jpeg-without-buffer',
  transform: {
    filter: { id: /jpeg-js.lib.encoder\.js$/ },
    handler(code) {
      const patched = code.replace('Buffer.from(byteout)', 'new Uint8Array(byteout)');
      if (patched === code) this.error('jpeg-js has changed: see whether it still needs this patch.');
      return { code: patched, map: null };
    },
  },
};

/**
 * Writes `input`, an object of names and source files, to dist/, and gives the paths of the modules that went in.
 * `engine` is `{ name, glue, hasRelaxed }`. An `engineSource` of 'embedded' makes one classic script, for a page
 * opened from disk and for a worker that users' bundlers copy alone.
 */
export async function bundleLibrary(input, options) {
  const { platform, engine, helperSource, minify, sourcemap = true, engineSource = 'either' } = options;
  const isClassic = engineSource === 'embedded';
  const [prefix] = Object.keys(input);
  const { output } = await build({
    input,
    platform,
    external: ['pyodide'],
    resolve: {
      alias: {
        '#engine': resolve(engine.glue),
        '#platform': resolve(`js/platform/${platform}.ts`),
        '#files': resolve(`js/platform/${platform}-files.ts`),
        '#codecs': resolve(`js/io/images/${platform}-codecs.ts`),
        '#disk': resolve(`js/platform/${platform}-disk.ts`),
      },
    },
    tsconfig: false, // Its `paths` are for type checking, and would win over the aliases.
    transform: {
      target: 'es2022',
      define: {
        HELPER_SOURCE: JSON.stringify(helperSource),
        ENGINE_SOURCE: JSON.stringify(engineSource),
        HAS_RELAXED_ENGINE: String(engine.hasRelaxed),
        IS_CORE_ENTRY: String(engine.name === 'tensorscope-core'),
        ...(isClassic && { 'import.meta.url': 'location.href' }),
      },
    },
    plugins: [
      linkEmbeddedEngine(`${engine.name}-embedded.js`, isClassic),
      LINK_HDF5,
      JPEG_WITHOUT_BUFFER,
      ...(minify ? [gatherNamespaces, restoreClassNames] : []),
    ],
    makeAbsoluteExternalsRelative: false,
    checks: { pluginTimings: false },
    output: {
      dir: 'dist',
      chunkFileNames: `${prefix}-[name]-[hash].js`,
      minify: minify && MINIFY,
      keepNames: !minify, // Restores only the names that two modules share, which the bundler has to change.
      comments: false,
      topLevelVar: true,
      sourcemap,
      ...(!('cli' in input) && FEW_CHUNKS),
      ...(isClassic && CLASSIC_SCRIPT),
    },
  });
  return output.flatMap(({ moduleIds = [] }) => moduleIds);
}
