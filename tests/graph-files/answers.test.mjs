// Graph files against what TensorFlow computed for them. tests/recorder/graph_files.py records that.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { assertRecorded } from '../support/compare.mjs';
import { decodeTensor } from '../support/encoding.mjs';
import { builders } from './built-here.mjs';

const answers = (name) =>
  readFileSync(new URL(name, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse);

function assertComputes(graph, { feeds, fetches }) {
  const session = new tf.compat.v1.Session({ graph });
  const feedDict = Object.entries(feeds).map(([name, value]) => [name, decodeTensor(value)]);
  // The second round meets whatever the first left in the session.
  for (let round = 0; round < 2; round++) {
    session.run(graph.getOperations().filter((op) => op.name === 'init'));
    const values = session.run(Object.keys(fetches), { feedDict });
    Object.entries(fetches).forEach(([name, recorded], i) => {
      assert.doesNotThrow(() => assertRecorded(values[i], recorded), name);
    });
    if (graph.getOperations().some((op) => op.type.startsWith('Random'))) break;
  }
}

for (const recorded of answers('imported.jsonl')) {
  const file = new URL(`fixtures/${recorded.file}`, import.meta.url);

  test(`${recorded.file} computes TensorFlow's values, also after a round trip`, async () => {
    const graph = await tf.io.loadGraph(file);
    assertComputes(graph, recorded);
    const bytes = tf.io.encodeGraph(graph);
    const again = await tf.io.loadGraph(bytes);
    assertComputes(again, recorded);
    assert.deepEqual(again.asGraphDef(), graph.asGraphDef());
  });

  test(`${recorded.file} computes the same with its nodes in any order`, async () => {
    const graphDef = await tf.io.readGraphDef(file);
    const orders = fc.shuffledSubarray(graphDef.node, { minLength: graphDef.node.length });
    const computesTheSame = (node) => {
      const graph = new tf.Graph();
      graph.asDefault(() => tf.importGraphDef({ ...graphDef, node }, { name: '' }));
      assertComputes(graph, recorded);
    };
    fc.assert(fc.property(orders, computesTheSame), { seed: 1, numRuns: 5, endOnFailure: true });
  });
}

for (const recorded of answers('exported.jsonl')) {
  test(`the export ${recorded.file} computes here what it did in TensorFlow`, async () => {
    const built = builders[recorded.file.replace('.pb', '')]();
    if (built instanceof tf.Graph && !built.buildingFunction) assertComputes(built, recorded);
    assertComputes(await tf.io.loadGraph(tf.io.encodeGraph(built)), recorded);
  });
}
