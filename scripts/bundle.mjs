// Bundles the facade and the engine's glue into dist/. Usage: bundle.mjs [--dev] PLAIN_FOLDER [RELAXED_FOLDER]
import { copyFile, mkdir, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { compact } from './compact.mjs';
import { noticesOf } from './notices.mjs';
import { listNamespaces } from './namespaces.mjs';
import { shareMemory } from './share-memory.mjs';
import { bundleSite } from './site.mjs';
import { writeStandalone } from './standalone.mjs';

const dev = process.argv.includes('--dev');
const [engineFolder, relaxedFolder] = process.argv.slice(dev ? 3 : 2).map((folder) => resolve(folder));

const EMBEDDED = 'embedded-engine.js';
const NOTICES = 'THIRD-PARTY-NOTICES.txt';

const helper = await build({
  entryPoints: ['js/platform/helper.ts'],
  bundle: true,
  format: 'iife',
  minify: true,
  write: false,
});
const helperSource = helper.outputFiles[0].text;

async function writeEngine(folder, name) {
  const [glue, shared] = await Promise.all(
    [folder, engineFolder].map((at) => readFile(join(at, 'engine.mjs'))),
  );
  if (!glue.equals(shared))
    throw new Error('The engines share one glue, but were linked with different ones.');
  await writeFile(join('dist', name), shareMemory(await readFile(join(folder, 'engine.wasm'))));
}

// esbuild's keepNames also renames each closure as it is made, which slows every op. Classes are enough. The name
// is a getter, since V8 11 fails, over and over, to optimise a constructor whose base class had its name redefined.
const keepClassNames = {
  name: 'keep-class-names',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      const header = /^(?:export )?(?:abstract )?class (\w+).*\{/gm;
      return { contents: source.replace(header, "$& static get name() { return '$1'; }"), loader: 'ts' };
    });
  },
};

// The facade loads the .wasm itself. The glue's own address for it is never used, but users' bundlers would
// look for that file; and its own loader is dead code, once the minifier can see that. So are most of its views of
// the heap, and its wrappers for functions that the engine does not export.
const trimGlue = {
  name: 'trim-glue',
  setup(bundler) {
    bundler.onLoad({ filter: /engine\.mjs$/ }, async ({ path }) => {
      const glue = await readFile(path, 'utf8');
      const contents = glue
        .replace(/new URL\([^()]*import\.meta\.url\)\.href|import\.meta\.url/g, "''")
        .replace('if(Module["instantiateWasm"])', 'if(true)')
        .replace('if(ENVIRONMENT_IS_WEB||ENVIRONMENT_IS_WORKER)', 'if(false)')
        .replace(/new \w+Array\(b\)|console\.\w+\.bind/g, '/* @__PURE__ */ $&')
        .replace(/wasmExports\["(__getTypeName|_?emscripten_stack_\w+)"\]=makeWrapper[^;]*;/g, '');
      return { contents };
    });
  },
};

// Only lazy chunks hold CommonJS, but esbuild would put its helpers for that in the first download.
const wrapCommonJs = {
  name: 'wrap-commonjs',
  setup(bundler) {
    if (bundler.initialOptions.platform !== 'browser') return;
    bundler.onLoad({ filter: /node_modules[\\/](papaparse|crc-32)[\\/]/ }, async ({ path }) => ({
      contents: `const module = { exports: {} }, { exports } = module;
        ${await readFile(path, 'utf8')}
        export default module.exports;`,
    }));
  },
};

/** Every bundle shares one copy of the embedded engine, at `path`. */
const linkEmbeddedEngine = (path) => ({
  name: 'link-embedded-engine',
  setup(bundler) {
    bundler.onResolve({ filter: /embedded-engine\.js$/ }, () => ({ path, external: true }));
  },
});

const plugins = [keepClassNames, trimGlue, wrapCommonJs];
const metafiles = [];

async function bundle(platform, entryPoints, { engineSource = 'either', ...overrides } = {}) {
  const isStandalone = engineSource === 'embedded';
  const { metafile } = await build({
    entryPoints,
    platform,
    outdir: 'dist',
    chunkNames: `${platform}-[name]-[hash]`,
    alias: {
      '#engine': join(engineFolder, 'engine.mjs'),
      '#platform': resolve(`js/platform/${platform}.ts`),
      '#disk': resolve(`js/platform/${platform}-disk.ts`),
    },
    define: {
      HELPER_SOURCE: JSON.stringify(helperSource),
      ENGINE_SOURCE: JSON.stringify(engineSource),
      ...(isStandalone && { 'import.meta.url': 'location.href' }),
      HAS_RELAXED_ENGINE: String(Boolean(relaxedFolder)),
    },
    plugins: [...plugins, linkEmbeddedEngine(isStandalone ? resolve(`dist/${EMBEDDED}`) : `./${EMBEDDED}`)],
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    minify: !dev,
    sourcemap: true,
    logLevel: 'warning',
    metafile: true,
    ...overrides,
  });
  metafiles.push(metafile);
}

async function bundleForBrowsers() {
  if (dev) return bundle('browser', { tensorscope: 'js/index.ts' });
  await bundle('browser', { 'browser-core': 'namespace:js/index.ts' });
  await compact('dist/browser-core.js', Object.keys(library), 'dist/tensorscope.js');
}

function exitQuietly(error) {
  if (!error.errors) throw error;
  process.exit(1); // esbuild has printed its errors.
}

await mkdir('dist', { recursive: true });
for (const name of await readdir('dist')) {
  if (name !== 'types') await rm(join('dist', name), { recursive: true });
}
await Promise.all([
  bundle('node', { node: 'js/index.ts', cli: 'js/cli/main.ts' }),
  writeEngine(engineFolder, 'tensorscope.wasm'),
  relaxedFolder && writeEngine(relaxedFolder, 'tensorscope-relaxed.wasm'),
  writeFile('dist/helper.js', helperSource),
]).catch(exitQuietly);
const library = dev ? undefined : await import(pathToFileURL('dist/node.js'));
if (library) plugins.unshift(listNamespaces(library));
await Promise.all([
  bundleForBrowsers(),
  bundle(
    'browser',
    { 'site/program-worker': 'web/runner/worker/main.ts' },
    { chunkNames: 'site/worker-[name]-[hash]', sourcemap: false, engineSource: 'file' },
  ),
  bundleSite('dist/site', { dev }).then((metafile) => metafiles.push(metafile)),
]).catch(exitQuietly);
await writeFile(
  `dist/${EMBEDDED}`,
  `export default '${await readFile('dist/tensorscope.wasm', 'base64')}';\n`,
);
if (!dev) {
  const options = { engineSource: 'embedded', outdir: 'build/standalone', minify: false, sourcemap: false };
  await bundle('browser', { entry: 'js/platform/standalone.ts' }, options);
  await writeStandalone('build/standalone/entry.js', 'dist/tensorscope.standalone.js');
  await bundle('browser', { worker: 'web/runner/worker/main.ts' }, options);
  await writeStandalone('build/standalone/worker.js', 'dist/site/whole-worker.js');
}
await writeFile(`dist/${NOTICES}`, noticesOf(metafiles));
// The site is whole by itself.
for (const name of await readdir('dist')) {
  if (name.endsWith('.wasm') || name === 'helper.js' || name === NOTICES)
    await copyFile(join('dist', name), join('dist/site', name));
}
