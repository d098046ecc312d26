// Reads a graph file of any of the three formats, which is known by its content and not by its name.
import { InvalidArgumentError, OpError } from '../../core/errors.js';
import type { GraphDef } from '../graph/graph-def.js';
import { readBinary } from './binary.js';
import { readJson } from './json.js';
import { modernise } from './old-spellings.js';
import { openSource, type GraphSource, type ModelFile } from './sources.js';
import { readText } from './text.js';
import { readTfjs, type ModelJson } from './tfjs.js';
import { refuseWrongFile, refuseWrongShard } from './wrong-files.js';

/** Told the bytes read so far and the bytes expected. The second grows once a TF.js model has named its shards. */
export type Progress = (loaded: number, total: number) => void;

/** A binary graph has a control character or a byte that is no UTF-8 within its first node: the tag of its op. */
const isBinary = (bytes: Uint8Array): boolean =>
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

async function readModel(file: ModelFile, onProgress?: Progress): Promise<GraphDef> {
  let [loaded, total] = [0, 0];
  const report = (bytes: number): void => onProgress?.((loaded += bytes), Math.max(loaded, total));
  const bytes = await file.read((count, size = 0) => {
    total = size;
    report(count);
  });
  refuseWrongFile(bytes);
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
    throw new InvalidArgumentError(
      'it is a Keras or TF.js layers model, not a graph. Convert it with tensorflowjs_converter --output_format=tfjs_graph_model',
    );
  }
  if (!model.modelTopology) return readJson(model);
  return readTfjs(model, (paths, expected) => {
    total = loaded + expected;
    const shards = paths.map((path) => file.beside(path));
    return Promise.all(
      shards.map(async (shard) => {
        const content = await shard.read(report);
        refuseWrongShard(content, shard.name);
        return content;
      }),
    );
  });
}

/** Gives the file's GraphDef to `use`, and names the file in any error of either. */
export async function withGraphDef<R>(
  source: GraphSource,
  onProgress: Progress | undefined,
  use: (graphDef: GraphDef) => R,
): Promise<R> {
  const file = openSource(source);
  try {
    const graphDef = await readModel(file, onProgress);
    if (!graphDef.node && !graphDef.versions)
      throw new InvalidArgumentError('it has no nodes, so it is neither a GraphDef nor a TF.js graph model');
    return use(modernise(graphDef));
  } catch (error) {
    if (error instanceof OpError) error.message = `cannot load ${file.name.slice(0, 300)}: ${error.message}`;
    throw error;
  }
}
