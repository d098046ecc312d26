// Where measure.mjs runs. `call` keeps its process or page from one use to the next, so long as `place` is
// the same word. Without a place it gets a new one.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium } from '../support/browser.mjs';
import * as measure from './measure.mjs';

const MEASURE = new URL('measure.mjs', import.meta.url);
const ROOT = fileURLToPath(new URL('../..', import.meta.url));

function node() {
  return {
    title: `Node ${process.versions.node}`,
    isPage: false,
    call(name, argument, place) {
      if (place) return measure[name](argument);
      const script = `import(${JSON.stringify(MEASURE)})
        .then((measure) => measure.${name}(${JSON.stringify(argument)}))
        .then((result) => console.log(JSON.stringify(result)))`;
      return JSON.parse(execFileSync(process.execPath, ['-e', script]));
    },
    close() {},
  };
}

async function chromium() {
  const outdir = `${ROOT}build/bench`;
  rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints: [fileURLToPath(MEASURE)],
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    // ORT's default entry for pages also carries WebGPU, which slows its WebAssembly.
    alias: { 'onnxruntime-web': `${ROOT}tests/bench/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs` },
    external: ['node:fs'],
    plugins: [
      {
        name: 'the-built-package',
        setup: (bundler) =>
          bundler.onResolve({ filter: /dist\/node\.js$/ }, () => ({
            path: '/dist/tensorscope.js',
            external: true,
          })),
      },
    ],
    logLevel: 'error',
  });
  const headers = {
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Embedder-Policy': 'require-corp',
  };
  const server = await serve(ROOT, { headers });
  const browser = await launchChromium();
  let page, current;
  return {
    title: `Chromium ${browser.version()}`,
    isPage: true,
    async call(name, argument, place) {
      if (!place || place !== current) {
        await page?.close();
        page = await browser.newPage();
        await page.goto(`${server.url}tests/browser/pages/empty.html`);
      }
      current = place;
      const run = async ([name, argument]) => (await import('/build/bench/measure.js'))[name](argument);
      return page.evaluate(run, [name, argument]);
    },
    close: () => browser.close().finally(server.close),
  };
}

export const hosts = { node, chromium };
