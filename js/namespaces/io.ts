// `tf.io`
export * from '../io/tensor-files.js';
export type { AttrValue, FunctionDef, GraphDef, NodeDef } from '../io/graph/graph-def.js';
export { loadGraph, readGraphDef } from '../io/load-graph.js';
export type { GraphSource } from '../io/readers/model-files.js';
export { encodeGraph } from '../io/graph/export-graph.js';
