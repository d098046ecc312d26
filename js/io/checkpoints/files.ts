// Checkpoints by their paths: reading one's tensors, and writing one beside the earlier ones.
import type { DType } from '../../base/dtypes.js';
import type { Shape } from '../../base/shape.js';
import type { NDArray } from '../../tensor/ndarray.js';
import type { Bundle } from '../bundles/bundle.js';
import { shardName, type TrackableObject } from '../bundles/messages.js';
import { listedPrefixes, STATE_FILE, stateFile } from '../bundles/prefixes.js';
import { bundleFiles, objectGraphEntry } from '../bundles/write-bundle.js';
import { removeFile, replaceFiles, type FileContent } from '../files/replace.js';
import { Folder } from '../folders/folder.js';
import { splitPath, type Place } from '../folders/locate.js';
import { diskStore } from '../folders/stores.js';
import { toArray, type Entry } from '../tensors/stored.js';

/** What `tf.train.loadCheckpoint` gives. */
export class CheckpointReader {
  /** @internal */
  constructor(private readonly bundle: Bundle) {}

  hasTensor(name: string): boolean {
    return this.bundle.has(name);
  }

  getTensor(name: string): NDArray {
    return toArray(this.bundle.read(name));
  }

  getVariableToShapeMap(): Record<string, Shape> {
    return Object.fromEntries(this.bundle.names.map((name) => [name, this.bundle.typeOf(name).shape]));
  }

  getVariableToDtypeMap(): Record<string, DType> {
    return Object.fromEntries(this.bundle.names.map((name) => [name, this.bundle.typeOf(name).dtype]));
  }
}

const asFolder = (path: string): string => path.replace(/(?<=[^/\\])$/, '/');
const existingIn = (folder: Folder): string[] =>
  listedPrefixes(folder).filter((prefix) => folder.has(`${prefix}.index`));

export function latestIn({ folder, name }: Place, path: string): string | null {
  const inside = name === undefined ? folder : folder.folder(name);
  const prefix = listedPrefixes(inside).at(-1);
  return prefix && inside.has(`${prefix}.index`) ? asFolder(path) + prefix : null;
}

/** A Saver deletes only what it has written itself: another's checkpoints, such as the best so far, may be beside them. */
export interface OwnCheckpoints {
  maxToKeep: number;
  /** Their paths, oldest first. Writing one updates this. */
  kept: string[];
}

/**
 * What to do with the folder's list: leave it, have it name only this one, keep so many of it and delete the older, or
 * do that with a Saver's own.
 */
export type Listing = 'unlisted' | 'alone' | number | OwnCheckpoints;

function ownedFor(listing: Listing, folder: string): OwnCheckpoints {
  if (typeof listing === 'object') return listing;
  if (typeof listing === 'string') return { maxToKeep: 1, kept: [] };
  return {
    maxToKeep: listing,
    kept: existingIn(new Folder(diskStore(folder))).map((prefix) => folder + prefix),
  };
}

export function writeCheckpoint(
  path: string,
  tensors: readonly Entry[],
  listing: Listing,
  more: [string, FileContent][] = [],
): string {
  const [folder] = splitPath(path);
  const own = ownedFor(listing, folder);
  const kept = [...own.kept.filter((other) => other !== path), path];
  const dropped = kept.splice(0, kept.length - own.maxToKeep);
  const listed = kept.map(splitPath).flatMap(([where, prefix]) => (where === folder ? [prefix] : []));
  const files = new Map([...bundleFiles(path, tensors), ...more]);
  if (listing !== 'unlisted') files.set(folder + STATE_FILE, stateFile(listed));
  replaceFiles(files);
  own.kept = kept;
  for (const old of dropped) [`${old}.index`, `${old}.meta`, shardName(old, 0, 1)].forEach(removeFile);
  return path;
}

export const writeObjects = (
  path: string,
  objects: TrackableObject[],
  tensors: readonly Entry[],
  listing: Listing,
): string => writeCheckpoint(path, [...tensors, objectGraphEntry(objects)], listing);
