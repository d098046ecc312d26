import assert from 'node:assert/strict';
import * as tf from 'tensorscope';

export const bytesOf = (text) => new TextEncoder().encode(text);
export const loadText = (text) => tf.io.loadGraph(bytesOf(text));
export const fixture = (name) => new URL(`fixtures/${name}`, import.meta.url);

export const run = (graph, fetch, feedDict) =>
  new tf.compat.v1.Session({ graph }).run(fetch, { feedDict }).tolist();

/** A node in the text format. An attribute's value is written as it stands between its braces. */
export function node(name, op, inputs = [], attrs = {}) {
  const attrText = Object.entries(attrs).map(([key, value]) => `attr { key: "${key}" value { ${value} } }`);
  return `node { name: "${name}" op: "${op}" input: ${JSON.stringify(inputs)} ${attrText.join(' ')} }\n`;
}

export const T = 'type: DT_FLOAT';
export const placeholder = (name, shape = 'unknown_rank: true') =>
  node(name, 'Placeholder', [], { dtype: T, shape: `shape { ${shape} }` });

export const rejects = (promise, pattern, kind = 'InvalidArgumentError') =>
  assert.rejects(promise, (error) => {
    assert.ok(error instanceof tf.errors[kind], `wanted ${kind}, got ${error.stack}`);
    assert.match(error.message, pattern);
    return true;
  });
