// Finds a model's file in what the user gave, and its shards beside it.
import { isLocal } from '#disk';
import { InvalidArgumentError, NotFoundError } from '../../base/errors.js';
import { isBlob, isBuffer } from '../../base/realms.js';
import { isLocation, refuseSource } from '../common/sources.js';
import { modelName } from './model-names.js';
import { shardNames, shardUrls } from './shard-paths.js';

/** A path, a URL, the bytes of a file, or dropped files among which are a model and its shards. */
export type GraphSource =
  string | URL | ArrayBuffer | ArrayBufferView | Blob | Iterable<Blob> | ArrayLike<Blob>;

export interface ModelFile {
  source: unknown;
  /** The sources to try, in order, for the shard at a path that is relative to this file's folder. */
  beside: (path: string) => unknown[];
}

const leafOf = (path: string): string => path.replace(/^.*[/\\]/s, '');
const fileName = (file: Blob): string => (file as Partial<File>).name ?? '';

function missingShard(path: string): never {
  throw new NotFoundError(
    `the shard '${path}' is missing. Give the model's path or URL, or its .json and all its shard files together`,
  );
}

function besideLocation(location: string, path: string): (string | URL)[] {
  if (/^(blob|data):/i.test(location)) missingShard(path);
  // A request resolves a relative address as a page or a worker would.
  if (!isLocal(location)) return shardUrls(path, new URL(new Request(location).url));
  return shardNames(path).map((name) =>
    /^file:/i.test(location)
      ? new URL(name.replace(/[%?#]/g, encodeURIComponent), location)
      : (/^.*[/\\]/.exec(location)?.[0] ?? '') + name,
  );
}

function shardAmong(files: Blob[], path: string): Blob {
  for (const name of shardNames(path).map(leafOf)) {
    const [shard, twin] = files.filter((file) => leafOf(fileName(file)) === name);
    if (twin) throw new InvalidArgumentError(`several of the files are named '${name}'`);
    if (shard) return shard;
  }
  missingShard(path);
}

function modelAmong(files: Blob[]): Blob {
  const names = files.map(fileName);
  return files[names.indexOf(modelName(names))] as Blob;
}

export function findModel(source: GraphSource): ModelFile {
  if (isLocation(source)) return { source, beside: (path) => besideLocation(String(source), path) };
  if (ArrayBuffer.isView(source) || isBuffer(source)) return { source, beside: missingShard };
  const files = isBlob(source) ? [source] : Array.from<unknown>(Object(source) as unknown[]);
  if (files.length && files.every(isBlob))
    return { source: modelAmong(files), beside: (path) => [shardAmong(files, path)] };
  refuseSource(source, 'a path, a URL, bytes or files');
}
