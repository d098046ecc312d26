// What the targets for graph files share. Models are only ever loaded from memory, so no changed path is opened.
import * as tf from 'tensorscope';
import { decodeTensor } from '../support/encoding.mjs';
import { attempt, mayNeverEnd } from './guard.mjs';
import { fixtures, records } from './seeds.mjs';

const answers = records('graph-files/imported.jsonl');
const MOST_ELEMENTS = 1e6;

export const graphFiles = await Promise.all(
  fixtures('graph-files', '').map(async (file) => {
    const { feeds = {}, fetches = {} } = answers.find((answer) => answer.file === file.name) ?? {};
    return {
      ...file,
      graphDef: await tf.io.readGraphDef(file.bytes),
      feeds: Object.entries(feeds).map(([name, value]) => [name, decodeTensor(value).numpy()]),
      fetches: Object.keys(fetches),
    };
  }),
);

const isSmall = ({ shape }) => (shape ?? []).reduce((count, size) => count * (size || 1), 1) <= MOST_ELEMENTS;

function hasLoop(graph) {
  const types = graph.getOperations().map(({ type }) => type);
  if (types.some((type) => /Call$|If$/.test(type))) {
    const functions = attempt(() => graph.asGraphDef())?.library.function ?? [];
    types.push(...functions.flatMap(({ nodeDef = [] }) => nodeDef.map(({ op }) => op)));
  }
  return types.some((type) => /NextIteration|While/.test(type));
}

function run(random, graph, { feeds, fetches }) {
  const operations = graph.getOperations();
  const tensors = operations.flatMap((op) => op.outputs);
  if (!tensors.every(isSmall)) return;
  const names = new Set(tensors.map(({ name }) => name));
  const feedDict = feeds.filter(([name]) => names.has(name));
  const session = new tf.compat.v1.Session({ graph });
  const wanted = [
    operations.filter(({ name }) => name === 'init'),
    fetches.filter((name) => names.has(name)),
    random.list(3, () => random.pick(operations)?.outputs ?? []),
  ];
  const runAll = () => wanted.forEach((fetch) => attempt(() => session.run(fetch, { feedDict })));
  if (hasLoop(graph)) mayNeverEnd(runAll);
  else runAll();
  session.close();
  if (random.oneIn(4)) attempt(() => tf.io.encodeGraph(graph));
}

/** Runs what imported, with the feeds and fetches of the file that it was made from. */
export function exercise(random, graph, original) {
  run(random, graph, original);
  graph.dispose();
}
