// The library's files are Python's, so that `open` and `tf.io` see the same ones.
import type { PyodideInterface } from 'pyodide';
import type { FileSystem } from '../platform/file-system.js';

/** Emscripten's numbers for the failures that the library explains. */
const CODES: Record<number, string> = {
  2: 'EACCES',
  20: 'EEXIST',
  31: 'EISDIR',
  44: 'ENOENT',
  51: 'ENOSPC',
  54: 'ENOTDIR',
  55: 'ENOTEMPTY',
  63: 'EPERM',
};

const codeOf = (error: unknown): string => CODES[(error as { errno: number }).errno] ?? 'EIO';

function failingAsNode<A extends unknown[], R>(action: (...args: A) => R): (...args: A) => R {
  return (...args) => {
    try {
      return action(...args);
    } catch (cause) {
      const code = codeOf(cause);
      throw Object.assign(new Error(code, { cause }), { code });
    }
  };
}

export function pythonFiles({ FS }: PyodideInterface): FileSystem {
  const list = (path: string): string[] => FS.readdir(path).filter((name) => name !== '.' && name !== '..');

  function withOpen<R>(path: string, flags: string, use: (stream: ReturnType<typeof FS.open>) => R): R {
    const stream = FS.open(path, flags);
    try {
      return use(stream);
    } finally {
      FS.close(stream);
    }
  }

  function remove(path: string): void {
    if (!FS.isDir(FS.lstat(path).mode)) return FS.unlink(path);
    for (const name of list(path)) remove(`${path}/${name}`);
    FS.rmdir(path);
  }

  const writer = (flags: string) =>
    failingAsNode((path: string, bytes: Uint8Array) => {
      withOpen(path, flags, (stream) => FS.write(stream, bytes, 0, bytes.length));
    });

  return {
    stat: failingAsNode((path) => {
      if (!FS.analyzePath(path).exists) return undefined;
      const { size, mode } = FS.stat(path);
      return { length: size, isDirectory: FS.isDir(mode) };
    }),
    read: failingAsNode((path, start, length) =>
      withOpen(path, 'r', (stream) => {
        const bytes = new Uint8Array(Math.max(0, Math.min(length, FS.stat(path).size - start)));
        return bytes.subarray(0, FS.read(stream, bytes, 0, bytes.length, start));
      }),
    ),
    list: failingAsNode(list),
    write: writer('w'),
    append: writer('a'),
    makeFolder: failingAsNode((path) => FS.mkdirTree(path.startsWith('/') ? path : `${FS.cwd()}/${path}`)),
    remove: failingAsNode(remove),
    rename: failingAsNode((from: string, to: string) => FS.rename(from, to)),
  };
}
