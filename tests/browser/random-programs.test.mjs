// Random programs in the playground's worker: every value that it gives without a caveat is the program's own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import fc from 'fast-check';
import { useSite } from '../support/playground.mjs';
import { MODES, programs, sourceOf } from '../support/watched-programs.mjs';

const site = useSite();
const RUNS = Number(process.env.PROGRAMS ?? 8);

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL('../../web/javascript/prepare.ts', import.meta.url))],
  bundle: true,
  format: 'esm',
  define: { IS_CORE_ENTRY: 'false' },
  write: false,
});
const { prepare } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

/** In the page: runs a program, and reads each of its nodes, before and after the first feed is edited. */
async function runAndLook(program) {
  const worker = new Worker('program-worker.js', { type: 'module' });
  const latest = {};
  const waiting = new Map();
  worker.onmessage = ({ data }) => {
    latest[data.kind] = data;
    waiting.get(data.kind)?.(data);
  };
  const next = (kind) => new Promise((resolve) => waiting.set(kind, resolve));
  async function ask(question, ...args) {
    worker.postMessage({ kind: 'question', id: 0, question, args });
    const { result, refusal } = await next('answer');
    if (refusal) throw new Error(refusal);
    return result;
  }
  async function lookAtAll() {
    const seen = [];
    for (const { id, graph } of latest.drawings.drawings)
      for (const { name, type } of graph.nodes.filter(({ outputs }) => outputs.length)) {
        const { value, caveat } = await ask('read', id, `${name}:0`);
        seen.push({ isEager: !id, name, type, caveat, data: value.data && Array.from(value.data) });
      }
    return seen;
  }
  try {
    await next('ready');
    worker.postMessage({ kind: 'run', program, files: [], page: location.href });
    await next('finished');
    if (latest.problem) throw new Error(latest.problem.message);
    const before = await lookAtAll();
    const fed = latest.drawings.drawings.find(({ feeds }) => feeds.length);
    if (fed) await ask('editFeed', fed.id, fed.feeds[0].name, [7, -7]);
    return { own: latest.own.own, before, after: fed ? await lookAtAll() : [] };
  } finally {
    worker.terminate();
  }
}

const tapOf = ({ name }) => /(?:^|\/)(n\d+)(?:_\d+)?$/.exec(name)?.[1];

/** An eager program has a node for each time that a statement ran. */
function checkEager(own, seen) {
  const shown = {};
  for (const node of seen) {
    const name = node.type.startsWith('Assign') ? 'assignments' : tapOf(node);
    if (name) (shown[name] ??= []).push(node.data);
  }
  assert.deepEqual(shown, own);
}

function checkGraphs(own, before, after) {
  const tapped = (seen) => seen.filter((node) => !node.isEager && tapOf(node));
  for (const name of Object.keys(own))
    assert.ok(
      tapped(before).some((node) => tapOf(node) === name),
      `no ${name}`,
    );
  for (const node of tapped(before))
    if (own[tapOf(node)]) assert.doesNotMatch(node.caveat, /anew/, `${node.name} was computed, but not kept`);
  for (const node of tapped([...before, ...after]))
    if (node.data && !/anew/.test(node.caveat))
      assert.deepEqual(node.data, own[tapOf(node)]?.at(-1), node.name);
}

for (const mode of MODES) {
  test(`${mode} programs`, async (t) => {
    const { page } = await site.visit(t, '#scratch');
    const property = fc.asyncProperty(programs, async (program) => {
      const { own, before, after } = await page.evaluate(runAndLook, prepare(sourceOf(program, mode)));
      if (mode === 'eager') checkEager(own, before);
      else checkGraphs(own, before, after);
    });
    await fc.assert(property, { seed: 12, numRuns: RUNS, endOnFailure: true });
  });
}
