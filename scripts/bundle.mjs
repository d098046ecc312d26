// Writes dist/ from the sources and the linked engines. Usage: bundle.mjs [--dev] GLUE...
// Each glue is a FOLDER/NAME.mjs beside its NAME.wasm: the folder is `plain` or `relaxed`, and the name an entry's.
import { chmod, copyFile, mkdir, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { ENTRIES, bundleHdf5, bundleLibrary } from './library.mjs';
import { noticesOf } from './notices.mjs';
import { bundleCharts } from './python/charts.mjs';
import { shareMemory } from './share-memory.mjs';
import { bundleSite } from './site.mjs';

const NOTICES = 'THIRD-PARTY-NOTICES.txt';
const WORKER = 'web/runner/worker/main.ts';
const PYTHON = 'js/python/index.ts';

const { values, positionals: glues } = parseArgs({
  options: { dev: { type: 'boolean' } },
  allowPositionals: true,
});
const { dev = false } = values;

async function bundleHelper() {
  const options = { bundle: true, format: 'iife', minify: true, write: false };
  const { outputFiles } = await build({ entryPoints: ['js/platform/helper.ts'], ...options });
  await writeFile('dist/helper.js', outputFiles[0].text);
  return outputFiles[0].text;
}

/** Writes an entry's .wasm files and its embedded engine. Gives undefined if this build leaves the entry out. */
async function writeEngine(name) {
  const [glue, relaxedGlue] = ['plain', 'relaxed'].map((folder) =>
    glues.find((path) => path.endsWith(`/${folder}/${name}.mjs`)),
  );
  if (!glue) return undefined;
  const wasmBeside = async (path) => shareMemory(await readFile(path.replace(/mjs$/, 'wasm')));
  const wasm = await wasmBeside(glue);
  await writeFile(`dist/${name}.wasm`, wasm);
  await writeFile(`dist/${name}-embedded.js`, `export default '${wasm.toString('base64')}';\n`);
  if (relaxedGlue) {
    if (!(await readFile(glue)).equals(await readFile(relaxedGlue)))
      throw new Error(`${glue} serves the relaxed engine too, but that was linked with another glue.`);
    await writeFile(`dist/${name}-relaxed.wasm`, await wasmBeside(relaxedGlue));
  }
  return { name, glue, hasRelaxed: Boolean(relaxedGlue) };
}

function bundleEntry(engine, helperSource) {
  const { source, nodeName } = ENTRIES[engine.name];
  const isFull = engine.name === 'tensorscope';
  // Node prints the line of source that threw an uncaught error, so its bundles are never minified.
  const forNode = { platform: 'node', engine, helperSource, minify: false };
  const forBrowsers = { platform: 'browser', engine, helperSource, minify: !dev };
  const bundles = [
    bundleLibrary(
      { [nodeName]: source, ...(isFull && { cli: 'js/cli/start.ts', 'node-python': PYTHON }) },
      forNode,
    ),
    bundleLibrary({ [engine.name]: source, ...(isFull && { python: PYTHON }) }, forBrowsers),
  ];
  const add = (input, engineSource) =>
    bundles.push(bundleLibrary(input, { ...forBrowsers, sourcemap: false, engineSource }));
  if (isFull) add({ 'site/program-worker': WORKER }, 'file');
  if (isFull && !dev) {
    add({ 'tensorscope.standalone': 'js/standalone.ts' }, 'embedded');
    add({ 'site/whole-worker': WORKER }, 'embedded');
  }
  return bundles;
}

await mkdir('dist', { recursive: true });
for (const name of await readdir('dist')) {
  if (name !== 'types') await rm(join('dist', name), { recursive: true });
}
const helperSource = await bundleHelper();
const engines = (await Promise.all(Object.keys(ENTRIES).map(writeEngine))).filter(Boolean);
const modules = await Promise.all([
  ...engines.flatMap((engine) => bundleEntry(engine, helperSource)),
  bundleCharts(),
  bundleHdf5(),
  bundleSite('dist/site', { dev }),
]).catch((error) => {
  if (!error.errors) throw error;
  console.error(error.message); // A fault in the sources, which a stack of the bundler's would bury.
  process.exit(1);
});
await chmod('dist/cli.js', 0o755);
await writeFile(`dist/${NOTICES}`, noticesOf(modules.flat()));
// The site is whole by itself.
const forSite = ['helper.js', 'h5wasm.js', NOTICES, 'tensorscope.wasm', 'tensorscope-relaxed.wasm'];
for (const name of await readdir('dist')) {
  if (forSite.includes(name)) await copyFile(join('dist', name), join('dist/site', name));
}
