import * as fs from 'node:fs';
import type { FileSystem } from './file-system.js';

export const defaultFiles: FileSystem = {
  stat(path) {
    const found = fs.existsSync(path) ? fs.statSync(path) : undefined;
    return found && { length: found.size, isDirectory: found.isDirectory() };
  },
  read(path, start, length) {
    const file = fs.openSync(path, 'r');
    try {
      const bytes = new Uint8Array(Math.max(Math.min(length, fs.fstatSync(file).size - start), 0));
      let filled = 0;
      let count;
      do filled += count = fs.readSync(file, bytes, filled, bytes.length - filled, start + filled);
      while (count && filled < bytes.length);
      return bytes.subarray(0, filled);
    } finally {
      fs.closeSync(file);
    }
  },
  list: (path) => fs.readdirSync(path),
  write(path, bytes) {
    fs.writeFileSync(path, bytes);
  },
  append(path, bytes) {
    fs.appendFileSync(path, bytes);
  },
  makeFolder(path) {
    fs.mkdirSync(path, { recursive: true });
  },
  rename(from, to) {
    fs.renameSync(from, to);
  },
  remove(path) {
    fs.rmSync(path, { recursive: true });
  },
};
