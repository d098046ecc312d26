// A model's files, wherever they are. Readers name them by paths with slashes, which cannot leave the folder.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError, NotFoundError } from '../../base/errors.js';
import { kindOf, STAND_INS } from '../common/file-kinds.js';
import { checkFileSize } from '../common/sources.js';
import { checkShardPath, staysInFolder } from '../readers/shard-paths.js';

/** What a kind of place has to provide. Any method may throw Pending. */
export interface Store {
  /** Undefined unless a file is there. */
  size(path: string): number | undefined;
  read(path: string, start: number, length: number): Uint8Array;
  /** The names in a folder, '' being the top. Those of folders end in a slash. A server lists nothing. */
  list(path: string): string[];
  /** Throws Pending unless all these can be read at once. */
  need?(paths: readonly string[]): void;
  /** For a server, to which a shard's path is a URL, with a query perhaps. Undefined for each that is not there. */
  shards?(folder: string, paths: readonly string[]): (Uint8Array | undefined)[];
  /** Where the file is in the file system, if it is there. */
  locate?(path: string): string;
}

/** What archivers and file managers leave behind. */
export const LITTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/;

export class Folder {
  constructor(
    private readonly store: Store,
    private readonly prefix = '',
  ) {}

  #path(name: string): string {
    // Only the name that the user gave is certain to be here, and it may have any character.
    if (staysInFolder(name) || this.list().includes(name)) return this.prefix + name;
    throw new InvalidArgumentError(`${describe(name)} is not a path inside the model's folder`);
  }

  /** The names of its files, and of its folders with a slash after them. */
  list(): string[] {
    return this.store
      .list(this.prefix)
      .filter((name) => !LITTER.test(name))
      .sort();
  }

  folder(name: string): Folder {
    return new Folder(this.store, this.#path(name).replace(/\/?$/, '/'));
  }

  has(name: string): boolean {
    return this.store.size(this.#path(name)) !== undefined;
  }

  size(name: string): number {
    const size = this.store.size(this.#path(name));
    if (size !== undefined) return size;
    throw new NotFoundError(`the file '${this.prefix}${name}' is missing`);
  }

  /** Has those of these files that exist fetched together. Call it before making anything: it may throw Pending. */
  need(names: readonly string[]): void {
    this.store.need?.(names.map((name) => this.#path(name)));
  }

  /** Gives fewer than `length` bytes only at the end of the file. They may be shared, so do not change them. */
  read(name: string, start = 0, length = Infinity): Uint8Array {
    const count = checkFileSize(Math.max(Math.min(length, this.size(name) - start), 0));
    return this.store.read(this.#path(name), start, count);
  }

  /** What a server gives for the paths in a TF.js manifest. Undefined if this is not on a server. */
  servedShards(paths: readonly string[]): (Uint8Array | undefined)[] | undefined {
    return this.store.shards?.(this.prefix, paths.map(checkShardPath));
  }

  /** Refuses what a failed download leaves in a file's place. */
  checkDownloaded(name: string, bytes = this.read(name, 0, 256)): void {
    const kind = kindOf(bytes, STAND_INS);
    if (kind) throw new InvalidArgumentError(`'${this.prefix}${name}': ${kind}`);
  }

  /** The file's path in the file system, if it is there. */
  locate(name: string): string | undefined {
    return this.store.locate?.(this.#path(name));
  }
}

/** What `Store.list` gives for a folder, from the paths of all files. */
export function namesUnder(folder: string, paths: Iterable<string>): string[] {
  const inside = [...paths].filter((path) => path.startsWith(folder));
  return [...new Set(inside.map((path) => path.slice(folder.length).replace(/\/.*/s, '/')))];
}
