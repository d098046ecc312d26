// The readers are fetched when one of these is first called, so a page that opens no file does not pay for them.
import { Graph } from '../../core/graph.js';
import { keywords } from '../../core/keywords.js';
import { watching } from '../../core/observer.js';
import type { Progress } from '../readers/read-graph.js';
import type { GraphSource } from '../readers/sources.js';
import type { GraphDef } from './graph-def.js';
import { importInto } from './import-graph.js';

const reading =
  <R>(use: (graphDef: GraphDef) => R) =>
  async (source: GraphSource, onProgress?: Progress): Promise<R> =>
    (await import('../readers/read-graph.js')).withGraphDef(source, onProgress, use);

/**
 * A new graph from a `.pb` or `.pbtxt` file or a TF.js `model.json`, with its nodes' names unchanged.
 * @example
 * const graph = await tf.io.loadGraph(new TextEncoder().encode('node { name: "start" op: "NoOp" }'));
 * graph.getOperations();
 */
export const loadGraph = keywords(
  'loadGraph(source, onProgress?)',
  reading((graphDef) => {
    const graph = new Graph();
    try {
      importInto(graph, graphDef, (name) => name);
      watching.observer?.loaded(graph);
      return graph;
    } catch (error) {
      graph.dispose();
      throw error;
    }
  }),
);

/**
 * What `loadGraph` reads, as a GraphDef for `tf.importGraphDef`.
 * @example
 * await tf.io.readGraphDef(new TextEncoder().encode('node { name: "start" op: "NoOp" }'));
 */
export const readGraphDef = keywords(
  'readGraphDef(source, onProgress?)',
  reading((graphDef) => graphDef),
);
