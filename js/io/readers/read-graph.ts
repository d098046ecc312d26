// Reads a graph file of any of the three formats, which is known by its content and not by its name.
import { InvalidArgumentError, NotFoundError, OpError } from '../../base/errors.js';
import { Graph } from '../../runtime/graph.js';
import { watching } from '../../runtime/observer.js';
import { ANY_FORMAT, kindOf, STAND_INS, type Advice } from '../common/file-kinds.js';
import type { GraphDef } from '../graph/graph-def.js';
import { importInto } from '../graph/import-graph.js';
import { blame, nameOf, readSource, type Arrived } from '../common/sources.js';
import { readBinary } from './binary.js';
import { readJson } from './json.js';
import { findModel, type GraphSource, type ModelFile } from './model-files.js';
import { modernise } from './old-spellings.js';
import { readText } from './text.js';
import { readTfjs, widenHalves, type ModelJson, type TfjsModel } from './tfjs.js';

/** Told the bytes read so far and the bytes expected. The second grows once a TF.js model has named its shards. */
export type Progress = (loaded: number, total: number) => void;

const OPEN = 'Open it with tf.io.loadModel';

const NOT_GRAPHS: Advice = {
  ...ANY_FORMAT,
  zip: `. ${OPEN}`,
  hdf5: `. ${OPEN}`,
  lite: ', which is another format. Use the graph that it was converted from',
  savedModel: `, whose weights are in other files. ${OPEN}`,
  onnx: ', which is another format',
};

function refuseKinds(bytes: Uint8Array, advice: Advice): Uint8Array {
  const kind = kindOf(bytes, advice);
  if (kind) throw new InvalidArgumentError(kind);
  return bytes;
}

function adviseOnFolders(error: unknown): never {
  if (error instanceof OpError && (error.cause as { code?: unknown } | undefined)?.code === 'EISDIR')
    throw new NotFoundError(`it is a folder. ${OPEN}, or name a file in it`, {
      cause: error.cause,
    });
  throw error;
}

/** A binary graph has a control character or a byte that is no UTF-8 within its first node: the tag of its op. */
export const isBinary = (bytes: Uint8Array): boolean =>
  bytes.subarray(0, 2048).some((byte) => byte < 9 || (byte > 13 && byte < 32));

function parseJson(text: string): ModelJson & Record<string, unknown> {
  try {
    return JSON.parse(text) as Record<string, unknown>;
  } catch (cause) {
    throw new InvalidArgumentError(`its JSON is truncated or damaged: ${(cause as Error).message}`, {
      cause,
    });
  }
}

/** Reads the first of the sources that is there. If none is, the error is the first one's. */
async function readShard([source, ...others]: unknown[], arrived?: Arrived): Promise<Uint8Array> {
  try {
    return refuseKinds(await readSource(source, arrived), STAND_INS);
  } catch (error) {
    const refuse = (): never => blame(`cannot read the shard '${nameOf(source) ?? ''}'`)(error);
    return others.length ? readShard(others, arrived).catch(refuse) : refuse();
  }
}

export function parseGraphFile(bytes: Uint8Array): GraphDef | TfjsModel {
  refuseKinds(bytes, NOT_GRAPHS);
  if (bytes[0] === 0xff && bytes[1] === 0xfe)
    throw new InvalidArgumentError('it is UTF-16 text. Save it as UTF-8');
  if (isBinary(bytes)) return readBinary(bytes);
  const text = new TextDecoder().decode(bytes);
  if (!/^\s*\{/.test(text)) return readText(text);
  const model = parseJson(text);
  const topology = model.modelTopology ?? model;
  if (
    model.format === 'layers-model' ||
    'model_config' in Object(topology) ||
    'class_name' in Object(topology)
  ) {
    throw new InvalidArgumentError(`it is a Keras or TF.js layers model, not a graph. ${OPEN}`);
  }
  return model.modelTopology ? readTfjs(model) : readJson(model);
}

async function readModel(file: ModelFile, onProgress?: Progress): Promise<GraphDef> {
  let [loaded, total] = [0, 0];
  const report = (bytes: number): void => onProgress?.((loaded += bytes), Math.max(loaded, total));
  const reportFirst: Arrived = (count, size = 0) => {
    total = size;
    report(count);
  };
  const bytes = await readSource(file.source, onProgress && reportFirst).catch(adviseOnFolders);
  const parsed = parseGraphFile(bytes);
  if (!('withShards' in parsed)) return parsed;
  total = loaded + parsed.bytes;
  const arriving = parsed.paths.map(file.beside).map((sources) => readShard(sources, onProgress && report));
  // The nodes are read while the shards are on their way.
  const [nodes, ...shards] = await Promise.all([Promise.resolve().then(parsed.nodes), ...arriving]);
  return parsed.withShards(nodes, shards);
}

export function upToDate(graphDef: GraphDef): GraphDef {
  if (graphDef.node ?? graphDef.versions) return modernise(graphDef);
  throw new InvalidArgumentError('it has no nodes, so it is neither a GraphDef nor a TF.js graph model');
}

export function newGraph(graphDef: GraphDef): Graph {
  const graph = new Graph();
  try {
    importInto(graph, graphDef, (name) => name);
    watching.observer?.loaded(graph);
    return graph;
  } catch (error) {
    graph.dispose();
    throw error;
  }
}

/** Gives the file's GraphDef to `use`, and names the file in any error of either. */
async function withGraphDef<R>(
  source: GraphSource,
  onProgress: Progress | undefined,
  use: (graphDef: GraphDef) => R,
): Promise<R> {
  const file = findModel(source);
  try {
    return use(upToDate(await readModel(file, onProgress)));
  } catch (error) {
    return blame(`cannot load ${nameOf(file.source) ?? 'the bytes'}`)(error);
  }
}

export const readGraphDef = (source: GraphSource, onProgress?: Progress): Promise<GraphDef> =>
  withGraphDef(source, onProgress, widenHalves);

export const loadGraph = (source: GraphSource, onProgress?: Progress): Promise<Graph> =>
  withGraphDef(source, onProgress, newGraph);
