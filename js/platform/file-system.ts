/**
 * The files that datasets, event files and `tf.io.gfile` use: the disk in Node, and memory in a page. Nothing stays
 * open between calls. A failure is an error with a `code` as Node gives it, such as `'ENOENT'`.
 */
export interface FileSystem {
  /** Undefined if nothing is there. */
  stat(path: string): { length: number; isDirectory: boolean } | undefined;
  /** Gives fewer than `length` bytes only at the end of the file. */
  read(path: string, start: number, length: number): Uint8Array;
  /** The names in a folder. */
  list(path: string): string[];
  /** Makes or replaces a file. */
  write(path: string, bytes: Uint8Array): void;
  /** Makes a file, or adds to its end. */
  append(path: string, bytes: Uint8Array): void;
  /** Makes a folder and those above it, unless they exist. */
  makeFolder(path: string): void;
  /** Removes a file, or a folder with all that it holds. */
  remove(path: string): void;
  /** Moves a file over any that is there, in one step. Without this, saving copies. */
  rename?(from: string, to: string): void;
}
