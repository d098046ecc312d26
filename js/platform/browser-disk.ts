// A page has no disk: every location is fetched, and the caller keeps what is saved.
import type * as NodeDisk from './node-disk.js';

export const readLocal: typeof NodeDisk.readLocal = () => Promise.resolve(undefined);

export const replaceFile: typeof NodeDisk.replaceFile = () =>
  Promise.reject(
    new Error('a browser has no paths. Leave the path out to get the bytes, and download or store those'),
  );
