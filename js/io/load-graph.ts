// The readers are fetched when one of these is first called, so a page that opens no file does not pay for them.
import { loadLazily } from '../base/lazy.js';
import type { Graph } from '../runtime/graph.js';
import { keywords } from '../tensor/keywords.js';
import type { Progress } from './readers/read-graph.js';
import type { GraphSource } from './readers/model-files.js';
import type { GraphDef } from './graph/graph-def.js';

const readers = () => loadLazily(() => import('./readers/read-graph.js'));

/**
 * A new graph from a `.pb` or `.pbtxt` file or a TF.js `model.json`, with its nodes' names unchanged.
 * @example
 * const graph = await tf.io.loadGraph(new TextEncoder().encode('node { name: "start" op: "NoOp" }'));
 * graph.getOperations();
 */
export const loadGraph = keywords(
  'loadGraph(source, onProgress?)',
  async (source: GraphSource, onProgress?: Progress): Promise<Graph> =>
    (await readers()).loadGraph(source, onProgress),
);

/**
 * What `loadGraph` reads, as a GraphDef for `tf.importGraphDef`.
 * @example
 * await tf.io.readGraphDef(new TextEncoder().encode('node { name: "start" op: "NoOp" }'));
 */
export const readGraphDef = keywords(
  'readGraphDef(source, onProgress?)',
  async (source: GraphSource, onProgress?: Progress): Promise<GraphDef> =>
    (await readers()).readGraphDef(source, onProgress),
);
