// Runs the examples in doc comments.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { format, inspect } from 'node:util';
import * as tf from 'tensorscope';
import ts from 'typescript';

const AsyncFunction = (async () => {}).constructor;

/** The code with `name(...)` around its last statement, if that is an expression. */
export function wrapLast(code, name) {
  const last = ts.createSourceFile('example.mjs', code, ts.ScriptTarget.Latest, true).statements.at(-1);
  if (!last || !ts.isExpressionStatement(last)) return code;
  const [start, end] = [last.expression.getStart(), last.expression.end];
  return `${code.slice(0, start)}${name}(${code.slice(start, end)})${code.slice(end)}`;
}

/** What an example prints, followed by its last value. It starts afresh: eager, seeded and in an empty folder. */
export async function runExample(code) {
  const [home, folder, { log, warn }] = [process.cwd(), mkdtempSync(join(tmpdir(), 'tensorscope-')), console];
  const lines = [];
  console.log = console.warn = (...parts) => lines.push(format(...parts));
  process.chdir(folder);
  try {
    tf.random.setSeed(1);
    let value;
    await new AsyncFunction('tf', 'showLast', `'use strict';${wrapLast(code, 'showLast')}`)(
      tf,
      (last) => (value = last),
    );
    value = await value;
    const isEffect = value === undefined || (value === null && lines.length > 0);
    return { output: [...lines, ...(isEffect ? [] : [inspect(value)])].join('\n'), endsInValue: !isEffect };
  } finally {
    Object.assign(console, { log, warn });
    process.chdir(home);
    rmSync(folder, { recursive: true });
    tf.compat.v1.resetDefaultGraph();
    tf.compat.v1.enableV2Behavior();
    tf.config.runFunctionsEagerly(false);
  }
}
