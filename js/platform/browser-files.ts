// A page has no disk, so its files last as long as it does.
import type { FileSystem } from './file-system.js';

/** `bytes` has room to grow beyond `length`. */
interface File {
  bytes: Uint8Array;
  length: number;
}
type Folder = Map<string, File | Folder>;

const root: Folder = new Map();

function fail(code: string, message: string): never {
  throw Object.assign(new Error(message), { code });
}

function namesOf(path: string): string[] {
  const names: string[] = [];
  for (const name of path.split('/')) {
    if (name === '..') names.pop();
    else if (name && name !== '.') names.push(name);
  }
  return names;
}

function find(names: string[]): File | Folder | undefined {
  let entry: File | Folder | undefined = root;
  for (const name of names) entry = entry instanceof Map ? entry.get(name) : undefined;
  return entry;
}

const existing = (names: string[]): File | Folder =>
  find(names) ?? fail('ENOENT', 'a page has only the files that were written in it');

function folderAt(names: string[]): Folder {
  const entry = existing(names);
  return entry instanceof Map ? entry : fail('ENOTDIR', 'it is not a folder');
}

function fileAt(names: string[]): File {
  const entry = existing(names);
  return entry instanceof Map ? fail('EISDIR', 'it is a folder') : entry;
}

function madeFile(path: string): File {
  const names = namesOf(path);
  if (!find(names))
    folderAt(names.slice(0, -1)).set(names.at(-1) ?? '', { bytes: new Uint8Array(), length: 0 });
  return fileAt(names);
}

export const defaultFiles: FileSystem = {
  stat(path) {
    const entry = find(namesOf(path));
    if (entry instanceof Map) return { length: 0, isDirectory: true };
    return entry && { length: entry.length, isDirectory: false };
  },
  read(path, start, length) {
    const file = fileAt(namesOf(path));
    return file.bytes.slice(start, Math.min(start + length, file.length));
  },
  list: (path) => [...folderAt(namesOf(path)).keys()],
  write(path, bytes) {
    Object.assign(madeFile(path), { bytes: new Uint8Array(bytes), length: bytes.length });
  },
  append(path, bytes) {
    const file = madeFile(path);
    const length = file.length + bytes.length;
    if (length > file.bytes.length) {
      const larger = new Uint8Array(2 * length);
      larger.set(file.bytes);
      file.bytes = larger;
    }
    file.bytes.set(bytes, file.length);
    file.length = length;
  },
  makeFolder(path) {
    const reached: string[] = [];
    for (const name of namesOf(path)) {
      const parent = folderAt(reached);
      if (!parent.has(name)) parent.set(name, new Map());
      reached.push(name);
    }
    folderAt(reached);
  },
  remove(path) {
    const names = namesOf(path);
    existing(names);
    folderAt(names.slice(0, -1)).delete(names.at(-1) ?? '');
  },
};
