// Finds the shards of a TF.js model.
import { NotFoundError } from '../../base/errors.js';
import { shardNames } from '../readers/shard-paths.js';
import type { Folder } from './folder.js';

/** Dropped files have lost their folders, so a shard may also go by the end of its path. */
export function readShards(folder: Folder, paths: string[]): Uint8Array[] {
  folder.need(paths.flatMap((path) => shardNames(path).slice(-1)));
  return paths.map((path) => {
    const names = shardNames(path).toReversed();
    const name = [...names, ...names.map((other) => other.replace(/^.*\//s, ''))].find((other) =>
      folder.has(other),
    );
    if (name === undefined)
      throw new NotFoundError(
        `the shard '${path}' is missing. Keep the .json and all its shard files together`,
      );
    folder.checkDownloaded(name);
    return folder.read(name);
  });
}
