// A TF.js layers model: Keras's config in `model.json`, and the weights by name in shards beside it.
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { elementCount } from '../../base/shape.js';
import type { Folder } from '../../io/folders/folder.js';
import { readShards } from '../../io/folders/shards.js';
import { checkShardPath } from '../../io/readers/shard-paths.js';
import { groupsOf, numbersOf, storedBytes, type ModelJson } from '../../io/readers/tfjs.js';
import { checkShape } from '../../io/tensors/stored.js';
import { joinFile } from '../../io/common/sources.js';
import type { Config } from '../base/configurable.js';
import type { Model } from '../models/model.js';
import { groupByLayer, inOrderOf, weightedLayers } from './named-weights.js';
import { pairUp, type Assignment, type SavedWeight } from './saved-weights.js';

/** Some bytes of the shards, taken as one file. */
function across(shards: readonly Uint8Array[], start: number, length: number): Uint8Array {
  let passed = 0;
  return joinFile(
    shards.map((shard) => {
      const from = start - passed;
      passed += shard.length;
      return shard.subarray(Math.max(from, 0), Math.max(from + length, 0));
    }),
  );
}

export function weightsInShards(json: ModelJson, folder: Folder): { saved: SavedWeight[]; bytes: number } {
  const groups = groupsOf(json);
  const all = readShards(
    folder,
    groups.flatMap(({ paths }) => paths.map(checkShardPath)),
  );
  const bytes = all.reduce((sum, { length }) => sum + length, 0);
  const saved = groups.flatMap(({ paths, weights }) => {
    const shards = all.splice(0, paths.length);
    let end = 0;
    const listed = weights.map((weight): SavedWeight => {
      const { name, dtype } = weight;
      if (dtype !== 'float32' && dtype !== 'int32' && dtype !== 'bool')
        throw new InvalidArgumentError(`the weight '${name}' is ${dtype}, which no layer here has`);
      const shape = checkShape(weight.shape);
      const [start, row] = [end, shape.slice(1)];
      const rowBytes = storedBytes({ ...weight, shape: row });
      end += storedBytes(weight);
      const read = (first: number, rows: number): Uint8Array =>
        numbersOf(
          { ...weight, shape: [rows * elementCount(row)] },
          across(shards, start + first * rowBytes, rows * rowBytes),
          dtype,
        );
      return { name, dtype, shape, read };
    });
    const length = shards.reduce((sum, shard) => sum + shard.length, 0);
    if (length === end) return listed;
    throw new InvalidArgumentError(
      `the weights in '${paths.join("', '")}' have ${length} bytes, but the model lists ${end}. ${length < end ? 'They are truncated: download or copy them again' : "Are they another model's?"}`,
    );
  });
  return { saved, bytes };
}

/** The converter nests the config beside Keras's version, and TF.js itself does not. */
export function topologyOf(json: Config): { config: unknown; version: unknown; training: unknown } {
  const topology = isPlainObject(json.modelTopology) ? json.modelTopology : json;
  return {
    config: topology.model_config ?? topology,
    version: topology.keras_version ?? topology.kerasVersion ?? 'tfjs',
    training: topology.training_config ?? json.trainingConfig,
  };
}

export function pairByName(
  model: Model,
  saved: readonly SavedWeight[],
  onMismatch?: (fault: string) => void,
): Assignment[] {
  // An optimizer's slots are named after their weights.
  const ofLayers = saved.filter(
    ({ name }) => !/\/(m|v|momentum|rms|mg|accumulator|accum_grad|accum_var)$/.test(name),
  );
  return [...groupByLayer(weightedLayers(model), ofLayers)].flatMap(([layer, weights]) =>
    pairUp(layer.name, layer.weights, inOrderOf(layer.weights, weights), onMismatch),
  );
}
