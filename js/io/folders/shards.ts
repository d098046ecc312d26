// Finds the shards of a TF.js model.
import { NotFoundError } from '../../base/errors.js';
import { servedName, shardNames } from '../readers/shard-paths.js';
import type { Folder } from './folder.js';

/** Dropped files have lost their folders, so a shard may also go by the end of its path. */
function findShard(folder: Folder, path: string): Uint8Array | undefined {
  const names = shardNames(path).toReversed();
  const name = [...names, ...names.map((other) => other.replace(/^.*\//s, ''))].find((other) =>
    folder.has(other),
  );
  return name === undefined ? undefined : folder.read(name);
}

export function readShards(folder: Folder, paths: string[]): Uint8Array[] {
  const served = folder.servedShards(paths);
  if (!served) folder.need(paths.flatMap((path) => shardNames(path).slice(-1)));
  return paths.map((path, i) => {
    const shard = served?.[i] ?? findShard(folder, path);
    if (!shard)
      throw new NotFoundError(
        `the shard '${path}' is missing. Keep the .json and all its shard files together`,
      );
    folder.checkDownloaded(servedName(path), shard);
    return shard;
  });
}
