// Runs the examples in doc comments, and turns each into a program that prints its results.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { format } from 'node:util';
import { parse } from 'acorn';
import * as tf from 'tensorscope';

const AsyncFunction = (async () => {}).constructor;

/** What a program prints. It starts afresh, in an empty folder, and has `tf` and `locals` in scope. */
export async function printedBy(program, locals = {}) {
  const [home, folder, { log, warn }] = [process.cwd(), mkdtempSync(join(tmpdir(), 'tensorscope-')), console];
  const lines = [];
  console.log = console.warn = (...parts) => void lines.push(format(...parts));
  process.chdir(folder);
  try {
    const run = new AsyncFunction('tf', ...Object.keys(locals), `'use strict';${program}`);
    await run(tf, ...Object.values(locals));
    return lines.join('\n');
  } finally {
    Object.assign(console, { log, warn });
    process.chdir(home);
    rmSync(folder, { recursive: true });
    tf.reset();
  }
}

const statementsOf = (code) => parse(code, { ecmaVersion: 'latest', sourceType: 'module' }).body;

/** Where the values are that an example is about: in its last statement, and in those with a comment after them. */
function resultsOf(code) {
  return statementsOf(code)
    .filter((statement, i, all) => i === all.length - 1 || /^ *\/\//.test(code.slice(statement.end)))
    .filter(({ type }) => type === 'ExpressionStatement')
    .map(({ expression }) => expression);
}

/** An example that ends in a declaration is about what it declares. */
function endingInResult(code) {
  const id = statementsOf(code).at(-1)?.declarations?.at(-1).id;
  return id ? `${code}\nconsole.log(${code.slice(id.start, id.end)});` : code;
}

/** `wrap` gives the text that takes the place of each result's. */
function rewritten(code, results, wrap) {
  return results.reduceRight(
    (text, { start, end }, i) => text.slice(0, start) + wrap(code.slice(start, end), i) + text.slice(end),
    code,
  );
}

/** Keras draws its seeds from a generator of its own, which only its own function seeds. */
function seeding(code, seed) {
  return `${code.includes('tf.keras') ? 'tf.keras.utils.setRandomSeed' : 'tf.random.setSeed'}(${seed});\n`;
}

/** Runs the example with a seed. `kinds` tells which results were values and which were promises of values. */
async function trial(code, results, seed) {
  const kinds = [];
  let nextDraw;
  async function show(i, result) {
    const value = await result;
    // Running an op gives null, which is worth showing only where a comment says so.
    if (value === undefined || (value === null && !code.includes('// null'))) return;
    kinds[i] = result instanceof Promise ? 'promise' : 'value';
    console.log(value);
  }
  function finish() {
    if (tf.executingEagerly()) nextDraw = String(tf.random.uniform([]));
  }
  const body = rewritten(code, results, (text, i) => `await showResult(${i}, ${text})`);
  const output = await printedBy(`${seeding(code, seed)}{ ${body}\n} finishTrial();`, {
    showResult: show,
    finishTrial: finish,
  });
  return { output, kinds, nextDraw };
}

const { nextDraw: FIRST_DRAW } = await trial('', [], 1);

/** Gives `{ program, output }`: the example with its results logged and, if it needs one, a seed; and what that prints. */
export async function runExample(example) {
  const code = endingInResult(example);
  const results = resultsOf(code);
  const { output, kinds, nextDraw } = await trial(code, results, 1);
  // Random numbers may come out alike under two seeds, and those of a traced function leave the eager stream alone.
  const hasDrawn = nextDraw !== undefined && nextDraw !== FIRST_DRAW;
  const needsSeed =
    !/\bset(Random)?Seed\(/.test(code) && (hasDrawn || output !== (await trial(code, results, 2)).output);
  const logged = rewritten(code, results, (text, i) =>
    kinds[i] ? `console.log(${kinds[i] === 'promise' ? 'await ' : ''}${text})` : text,
  );
  return { program: (needsSeed ? seeding(code, 1) : '') + logged, output };
}
