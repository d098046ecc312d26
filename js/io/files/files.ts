// The file system in use, with its failures as TensorFlow's errors.
import { defaultFiles } from '#files';
import { describe } from '../../base/describe.js';
import {
  AlreadyExistsError,
  FailedPreconditionError,
  InvalidArgumentError,
  NotFoundError,
  OpError,
  PermissionDeniedError,
  ResourceExhaustedError,
} from '../../base/errors.js';
import type { FileSystem } from '../../platform/file-system.js';
import { keywords } from '../../tensor/keywords.js';

const ERRORS: Record<string, typeof OpError> = {
  ENOENT: NotFoundError,
  EEXIST: AlreadyExistsError,
  EACCES: PermissionDeniedError,
  EPERM: PermissionDeniedError,
  ENOSPC: ResourceExhaustedError,
};

let current = defaultFiles;

/**
 * Puts another file system behind datasets, event files and `tf.io.gfile`, and gives the one that it replaces.
 * Null brings back the default: the disk in Node, and memory in a page.
 * @example
 * const usual = tf.io.setFileSystem(null);
 * tf.io.setFileSystem({ ...usual, list: () => ['only.txt'] });
 * console.log(tf.io.gfile.listdir('.'));
 * void tf.io.setFileSystem(usual);
 */
export const setFileSystem = keywords('setFileSystem(fileSystem*)', (given: FileSystem | undefined) => {
  const lacking = Object.keys(defaultFiles).find(
    (name) => given && name !== 'rename' && !(name in Object(given)),
  );
  if (lacking) throw new InvalidArgumentError(`setFileSystem: ${describe(given)} has no method '${lacking}'`);
  const replaced = current;
  current = given ?? defaultFiles;
  return replaced;
});

/** Lends `use` the file system, for work on one path. */
export function atPath<R>(path: string, use: (files: FileSystem) => R): R {
  if (typeof path !== 'string')
    throw new InvalidArgumentError(`a path must be a string, but is ${describe(path)}`);
  if (/^(https?|gs|s3):\/\//i.test(path))
    throw new InvalidArgumentError(`${path} is a URL. Fetch it, and keep its bytes with tf.io.writeFile`);
  try {
    return use(current);
  } catch (cause) {
    const { code, message } = Object(cause) as { code?: string; message: string };
    if (cause instanceof OpError || !code) throw cause;
    const Kind = ERRORS[code] ?? FailedPreconditionError;
    const problem = code === 'ENOENT' ? 'No such file or directory' : message;
    throw new Kind(`${path}; ${problem}`, { cause, pythonClass: Kind.name as `${string}Error` });
  }
}

export const statOf = (path: string): ReturnType<FileSystem['stat']> =>
  atPath(path, (files) => files.stat(path));

export const readBytes = (path: string, start = 0, length = Infinity): Uint8Array =>
  atPath(path, (files) => files.read(path, start, Math.min(length, files.stat(path)?.length ?? 0)));

/** Makes the folders that it needs. */
export function writeBytes(path: string, bytes: Uint8Array): void {
  atPath(path, (files) => {
    const folder = /^(.+)[/\\]/s.exec(path)?.[1];
    if (folder) files.makeFolder(folder);
    files.write(path, bytes);
  });
}

export function appendBytes(path: string, bytes: Uint8Array): void {
  atPath(path, (files) => {
    files.append(path, bytes);
  });
}

const CHUNK_BYTES = 2 ** 18;

/** A file's bytes, a piece at a time. */
export function* chunksOf(path: string): Generator<Uint8Array, void> {
  for (let start = 0; ; start += CHUNK_BYTES) {
    const chunk = readBytes(path, start, CHUNK_BYTES);
    if (chunk.length) yield chunk;
    if (chunk.length < CHUNK_BYTES) return;
  }
}

function wildcard(pattern: string): RegExp {
  const source = pattern.replace(/\[[^\]]+\]|[^\w]/gu, (part) => {
    if (part.startsWith('[') && part.length > 1) return part.replace(/^\[!/, '[^');
    return part === '*' ? '.*' : part === '?' ? '.' : `\\u{${part.codePointAt(0)?.toString(16)}}`;
  });
  return new RegExp(`^${source}$`, 'su');
}

/** The paths that fit a pattern with `*`, `?` and `[a-z]`, sorted. */
export function matchingPaths(pattern: string): string[] {
  if (statOf(pattern)) return [pattern];
  let prefixes = [''];
  for (const name of pattern.split('/')) {
    prefixes = prefixes.flatMap((prefix) => {
      if (!/[*?[]/.test(name)) return `${prefix}${name}/`;
      const folder = prefix.slice(0, -1) || prefix || '.';
      const names = statOf(folder)?.isDirectory ? atPath(folder, (files) => files.list(folder)) : [];
      const fitting = wildcard(name);
      return names.filter((other) => fitting.test(other)).map((other) => `${prefix}${other}/`);
    });
  }
  return prefixes
    .map((prefix) => prefix.slice(0, -1))
    .filter(statOf)
    .sort();
}
