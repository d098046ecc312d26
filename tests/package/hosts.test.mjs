// The packed package under the frameworks and test runners that load modules in ways of their own.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { launchChromium, openPage } from '../support/browser.mjs';
import { installTarball, writerIn } from '../support/tarball.mjs';
import { COMPUTE, EXPECTED } from './program.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
// Below this folder, so that the frameworks in its node_modules are found as a project's own would be.
const folder = installTarball(here('build'));
const write = writerIn(folder);
after(() => rmSync(folder, { recursive: true }));

const NEXT = here('node_modules/next/dist/bin/next');
// The last two keep Next.js off the network.
const env = {
  ...process.env,
  NO_COLOR: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  NEXT_IGNORE_INCORRECT_LOCKFILE: '1',
};
const node = (...args) => promisify(execFile)(process.execPath, args, { cwd: folder, env });

test('CommonJS gets the library with await import()', async () => {
  const script = write(
    'main.cjs',
    `(async () => { const tf = await import('tensorscope'); ${COMPUTE} console.log(outcome); })();`,
  );
  assert.equal((await node(script)).stdout.trim(), EXPECTED);
});

test('the elements can be imported on a server', async () => {
  const script = write(
    'server.js',
    "import { GraphView } from 'tensorscope/elements'; console.log(GraphView.name);",
  );
  assert.match((await node(script)).stdout, /^\w+\n$/);
});

for (const entry of ['tensorscope', 'tensorscope/core']) {
  test(`an uncaught error from ${entry} prints a few readable lines`, async () => {
    const script = write('fails.js', `import * as tf from '${entry}'; tf.add([1, 2], [1, 2, 3]);`);
    await assert.rejects(node(script), ({ stderr }) => {
      assert.match(stderr, /^InvalidArgumentError: /m);
      assert.ok(stderr.length < 2500, stderr);
      return true;
    });
  });
}

test('Vitest with jsdom, whose URL and typed arrays are its own', { timeout: 120_000 }, async () => {
  write(
    'page.spec.js',
    `import { expect, test } from 'vitest';
     import * as tf from 'tensorscope';
     import 'tensorscope/elements';
     test('computes', async () => {
       ${COMPUTE}
       expect(outcome).toBe(${JSON.stringify(EXPECTED)});
       expect(tf.constant(new window.Float32Array([1.5])).numpy().item()).toBe(1.5);
       expect(customElements.get('graph-view')).toBeDefined();
     }, 60_000);`,
  );
  const { stdout } = await node(here('node_modules/vitest/vitest.mjs'), 'run', '--environment', 'jsdom');
  assert.match(stdout, /Tests\s+1 passed/);
});

/** A route, a server component and a client component, each of which computes. */
function writeNextApp() {
  // Turbopack reads nothing above its root, and Next.js is installed above the app.
  write('next.config.js', `export default { turbopack: { root: ${JSON.stringify(here('.'))} } };`);
  write(
    'compute.js',
    `import * as tf from 'tensorscope'; export async function compute() { ${COMPUTE} return outcome; }`,
  );
  write('app/layout.js', 'export default ({ children }) => <html><body>{children}</body></html>;');
  write(
    'app/api/route.js',
    "import { compute } from '../../compute.js'; export const GET = async () => new Response(await compute());",
  );
  write(
    'app/page.js',
    `import { compute } from '../compute.js';
     import Client from './client.js';
     export default async () => <main><p id="server">{await compute()}</p><Client /></main>;`,
  );
  write(
    'app/client.js',
    `'use client';
     import { useEffect, useState } from 'react';
     import 'tensorscope/elements';
     import { compute } from '../compute.js';
     export default function Client() {
       const [outcome, setOutcome] = useState();
       useEffect(() => void compute().catch(String).then(setOutcome), []);
       return outcome && <p id="client">{outcome}</p>;
     }`,
  );
}

async function startNext(t) {
  const options = { cwd: folder, env, stdio: ['ignore', 'pipe', 'inherit'] };
  const server = spawn(process.execPath, [NEXT, 'start', '--hostname', '127.0.0.1', '--port', '0'], options);
  const exited = once(server, 'exit');
  t.after(() => server.kill('SIGKILL') && exited);
  for await (const line of createInterface(server.stdout)) {
    const [url] = /http:\/\/127\S+/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error('next start ended without an address');
}

for (const bundler of ['turbopack', 'webpack']) {
  test(
    `Next.js with ${bundler}: a route, a server component and a client component`,
    { timeout: 600_000 },
    async (t) => {
      writeNextApp();
      await node(NEXT, 'build', `--${bundler}`);
      const url = await startNext(t);
      assert.equal(await (await fetch(`${url}/api`)).text(), EXPECTED);
      const browser = await launchChromium();
      t.after(() => browser.close());
      const { page, problems } = await openPage(browser, url);
      await page
        .locator('#client')
        .waitFor({ timeout: 120_000 })
        .catch(() => assert.fail(problems.join('\n')));
      for (const id of ['#server', '#client']) assert.equal(await page.locator(id).textContent(), EXPECTED);
    },
  );
}
