// The packed package, loaded in each place where users put it, with no configuration.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { copyFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { publint } from 'publint';
import * as vite from 'vite';
import webpack from 'webpack';
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium, openPage } from '../support/browser.mjs';
import { openInFirefox } from '../support/firefox.mjs';
import { publicPaths } from '../support/public-paths.mjs';
import { installTarball, writerIn } from '../support/tarball.mjs';
import { hasWebKit, launchWebKit } from '../support/webkit.mjs';
import { COMPUTE, EXPECTED } from './program.mjs';

const folder = installTarball();
const write = writerIn(folder);
const browser = await launchChromium();
const outcomes = new EventEmitter();
const listener = createServer((request, response) => {
  const { searchParams } = new URL(request.url, 'http://127.0.0.1');
  outcomes.emit(searchParams.get('place'), searchParams.get('outcome'));
  response.end();
}).listen(0, '127.0.0.1');
await once(listener, 'listening');
const servers = [listener];
after(async () => {
  await browser.close();
  for (const server of servers) await server.close();
  rmSync(folder, { recursive: true });
});

const LIBRARY = 'node_modules/tensorscope/dist/tensorscope.js';
const CORE = 'node_modules/tensorscope/dist/tensorscope-core.js';
const STRICT = { 'Content-Security-Policy': "script-src 'self' 'wasm-unsafe-eval'" };
const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const PATIENCE = { timeout: 120_000 };

async function host(path, headers) {
  servers.push(await serve(join(folder, path), { headers }));
  return servers.at(-1).url;
}

const reporting = (place, load) => `${load}; ${COMPUTE}
  fetch('http://127.0.0.1:${listener.address().port}/?' + new URLSearchParams({ place: '${place}', outcome }), { mode: 'no-cors' }).catch(() => {});`;

const ELEMENTS = `import 'tensorscope/elements';
  const demo = Object.assign(document.createElement('tensor-demo'), { textContent: ${JSON.stringify(`${COMPUTE} console.log(outcome);`)} });
  demo.toggleAttribute('graph');
  document.body.append(demo);`;

/** Writes a page with its script into a folder named after the place. */
function writePage(place, specifier) {
  const script = place.endsWith('-elements')
    ? ELEMENTS
    : reporting(place, `import * as tf from '${specifier}'`);
  write(`${place}/main.js`, script);
  return write(`${place}/index.html`, '<!doctype html><script type="module" src="./main.js"></script>');
}

async function hostBundle(place) {
  copyFileSync(join(folder, place, 'index.html'), join(folder, place, 'dist/index.html'));
  return host(`${place}/dist`);
}

const unbundled = (headers) => async (place) => {
  writePage(place, `../${LIBRARY}`);
  return `${await host('.', headers)}${place}/index.html`;
};

/** Each sets up a place and gives its address. */
const PLACES = {
  'module-script': unbundled({}),
  async 'core-entry'(place) {
    writePage(place, `../${CORE}`);
    return `${await host('.', { ...STRICT, ...ISOLATED })}${place}/index.html`;
  },
  'strict-policy': unbundled(STRICT),
  'strict-policy-isolated': unbundled({ ...STRICT, ...ISOLATED }),
  async 'web-worker'(place) {
    const url = await unbundled({})(place);
    write(
      `${place}/index.html`,
      "<!doctype html><script>new Worker('./main.js', { type: 'module' })</script>",
    );
    return url;
  },
  async 'another-origin'(place) {
    writePage(place, (await host('.', { 'Access-Control-Allow-Origin': '*' })) + LIBRARY);
    return host(place, ISOLATED);
  },
  async 'wrong-mime-type'(place) {
    const headers = (path) => (path.endsWith('.wasm') ? { 'Content-Type': 'text/plain' } : {});
    return unbundled(headers)(place);
  },
  async 'from-disk'(place) {
    const script = '<script src="../node_modules/tensorscope/dist/tensorscope.standalone.js"></script>';
    const program = `<script type="module">${reporting(place, 'const tf = await tensorscope')}</script>`;
    return pathToFileURL(write(`${place}/index.html`, `<!doctype html>${script}${program}`)).href;
  },
};

const withWebpack = (mode) => async (place) => {
  writePage(place, 'tensorscope');
  const output = { path: join(folder, place, 'dist'), publicPath: '/' };
  // Any engine is over webpack's advice of 244 KiB for a file.
  const options = { mode, context: join(folder, place), entry: './main.js', output, performance: false };
  const stats = await promisify(webpack)(options);
  assert.equal(stats.toString('errors-warnings').replace(/webpack compiled successfully/, ''), '');
  return hostBundle(place);
};

const withViteBuild = (specifier) => async (place) => {
  writePage(place, specifier);
  await vite.build({ root: join(folder, place), logLevel: 'error' });
  return host(`${place}/dist`);
};

const BUNDLERS = {
  async 'vite-dev'(place) {
    writePage(place, 'tensorscope');
    const server = await vite.createServer({
      root: folder,
      logLevel: 'error',
      server: { host: '127.0.0.1', port: 0 },
      optimizeDeps: { entries: `${place}/index.html` },
    });
    servers.push(await server.listen());
    return `${server.resolvedUrls.local[0]}${place}/index.html`;
  },
  'vite-build': withViteBuild('tensorscope'),
  'vite-build-core': withViteBuild('tensorscope/core'),
  'webpack-development': withWebpack('development'),
  'webpack-production': withWebpack('production'),
  async esbuild(place) {
    writePage(place, 'tensorscope');
    const absWorkingDir = join(folder, place);
    await esbuild.build({
      absWorkingDir,
      entryPoints: ['main.js'],
      bundle: true,
      format: 'esm',
      outdir: 'dist',
    });
    return hostBundle(place);
  },
};

for (const [place, setUp] of Object.entries({ ...PLACES, ...BUNDLERS })) {
  test(`Chromium: ${place}`, PATIENCE, async (t) => {
    const url = await setUp(place);
    const page = await browser.newPage();
    t.after(() => page.close());
    const outcome = once(outcomes, place);
    page.on('pageerror', (error) => outcomes.emit(place, String(error)));
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(url);
    assert.deepEqual(await outcome, [EXPECTED]);
    // The embedded engine is slower, and would hide that a bundler did not copy the .wasm files.
    if (/^(vite|webpack)/.test(place)) assert.ok(!requests.some((address) => address.includes('embedded')));
  });
}

for (const bundler of ['vite-dev', 'vite-build', 'webpack-production']) {
  test(`Chromium: the elements through ${bundler}`, { timeout: 300_000 }, async (t) => {
    const url = await BUNDLERS[bundler](`${bundler}-elements`);
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.goto(url);
    assert.equal(await page.locator('.lines .line').textContent(), EXPECTED);
    await page.locator('.stage [data-id="sum"]').waitFor();
  });
}

test('Firefox: every place that needs no bundler', PATIENCE, async (t) => {
  const places = Object.keys(PLACES).map((place) => `firefox-${place}`);
  const urls = await Promise.all(Object.values(PLACES).map((setUp, i) => setUp(places[i])));
  const all = Promise.all(places.map((place) => once(outcomes, place)));
  t.after(openInFirefox(urls));
  assert.deepEqual(
    (await all).flat(),
    places.map(() => EXPECTED),
  );
});

test('Chromium: each entry has the names that it has in Node, and the core loads only its own files', async (t) => {
  write('empty.html', '<!doctype html>');
  const { page, requests } = await openPage(browser, `${await host('.')}empty.html`);
  t.after(() => page.close());
  const pathsInPage = (file) => page.evaluate(`import('/${file}').then(${publicPaths})`);
  const corePaths = await pathsInPage(CORE);
  assert.deepEqual(
    requests.filter((url) => url.includes('/dist/') && !url.includes('/tensorscope-core')),
    [],
  );
  assert.deepEqual(corePaths, publicPaths(await import('../../dist/node-core.js')));
  assert.deepEqual(await pathsInPage(LIBRARY), publicPaths(await import('../../dist/node.js')));
});

test('WebKit', { ...PATIENCE, skip: !hasWebKit && 'WebKitGTK runs on Linux only' }, async (t) => {
  const webkit = await launchWebKit();
  t.after(webkit.close);
  async function outcomeOf(place, url) {
    const outcome = once(outcomes, place);
    await webkit.open(url);
    return (await outcome)[0];
  }
  for (const name of ['module-script', 'web-worker', 'strict-policy-isolated']) {
    const place = `webkit-${name}`;
    await t.test(name, async () => assert.equal(await outcomeOf(place, await PLACES[name](place)), EXPECTED));
  }
  await t.test('two importers at once, after the awaited import that the manual advises', async () => {
    for (const name of ['a', 'b'])
      write(`importers/${name}.js`, `import * as tf from '/${LIBRARY}'; ${COMPUTE} export default outcome;`);
    write('importers/index.html', '<!doctype html>');
    await webkit.open(`${await host('.')}importers/index.html`);
    const modules = await webkit.evaluate(`return import('/${LIBRARY}')
      .then(() => Promise.all([import('/importers/a.js'), import('/importers/b.js')]))
      .then((modules) => modules.map((module) => module.default));`);
    assert.deepEqual(modules, [EXPECTED, EXPECTED]);
  });
});

// NEWEST_NODE names a second Node to try.
for (const node of [process.execPath, process.env.NEWEST_NODE].filter(Boolean)) {
  const run = (path) => execFileSync(node, [path], { encoding: 'utf8' }).trim();
  const program = `import * as tf from 'tensorscope'; ${COMPUTE} console.log(outcome);`;

  test(`${node}: a script, a worker thread and a bundle`, async () => {
    const script = write('node/main.js', program);
    const parent = write(
      'node/parent.js',
      `import { Worker } from 'node:worker_threads'; new Worker(${JSON.stringify(script)});`,
    );
    const outfile = join(folder, 'node/bundle.js');
    await esbuild.build({ entryPoints: [script], bundle: true, platform: 'node', format: 'esm', outfile });
    assert.deepEqual([script, parent, outfile].map(run), [EXPECTED, EXPECTED, EXPECTED]);
  });

  test(`${node}: importing adds no global and no process listener`, () => {
    const census = `const census = () => [...Reflect.ownKeys(globalThis), ...process.eventNames().map((name) => String(name) + process.listenerCount(name))];
      const before = census();
      await import('tensorscope');
      console.log(census().filter((item) => !before.includes(item)).map(String).join() || 'nothing');`;
    assert.equal(run(write('node/census.js', census)), 'nothing');
  });
}

test('publint finds nothing', async () => {
  const { messages } = await publint({
    pkgDir: join(folder, 'node_modules/tensorscope'),
    pack: false,
    strict: true,
  });
  assert.deepEqual(messages, []);
});
