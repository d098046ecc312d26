// Bundles the facade and the engine's glue into dist/. Usage: bundle.mjs ENGINE_FOLDER [--dev]
import { copyFile, mkdir, readFile, readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';

const engineFolder = resolve(process.argv[2]);
const dev = process.argv.includes('--dev');

// esbuild's keepNames also renames each closure as it is made, which slows every op. Classes are enough.
const keepClassNames = {
  name: 'keep-class-names',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      const renames = [...source.matchAll(/^(?:export )?(?:abstract )?class (\w+)/gm)].map(
        ([, name]) => `Object.defineProperty(${name}, 'name', { value: '${name}' });\n`,
      );
      return { contents: source + renames.join(''), loader: 'ts' };
    });
  },
};

// The facade loads the .wasm itself. The glue's own address for it is never used, but users' bundlers would
// look for that file.
const dropGlueUrl = {
  name: 'drop-glue-url',
  setup(bundler) {
    bundler.onLoad({ filter: /engine\.mjs$/ }, async ({ path }) => {
      const glue = await readFile(path, 'utf8');
      return { contents: glue.replace(/new URL\([^()]*import\.meta\.url\)\.href|import\.meta\.url/g, "''") };
    });
  },
};

function bundle(platform, entryPoints) {
  return build({
    entryPoints,
    platform,
    outdir: 'dist',
    chunkNames: `${platform}-[name]-[hash]`,
    alias: {
      '#engine': join(engineFolder, 'engine.mjs'),
      '#platform': resolve(`js/platform/${platform}.ts`),
      '#disk': resolve(`js/platform/${platform}-disk.ts`),
    },
    plugins: [keepClassNames, dropGlueUrl],
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    minify: !dev,
    sourcemap: true,
    logLevel: 'warning',
  });
}

await mkdir('dist', { recursive: true });
for (const name of await readdir('dist')) {
  if (name !== 'types') await rm(join('dist', name), { recursive: true });
}
await Promise.all([
  bundle('node', { node: 'js/index.ts', cli: 'js/cli/main.ts' }),
  bundle('browser', { tensorscope: 'js/index.ts' }),
  copyFile(join(engineFolder, 'engine.wasm'), 'dist/tensorscope.wasm'),
]).catch((error) => {
  if (!error.errors) throw error;
  process.exit(1); // esbuild has printed its errors.
});
