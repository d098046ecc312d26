// A page has no disk: every location is fetched, and the caller keeps what is saved.
import type * as NodeDisk from './node-disk.js';

export const isLocal: typeof NodeDisk.isLocal = () => false;

const refuse = (): Promise<never> =>
  Promise.reject(
    new Error('a browser has no paths. Leave the path out to get the bytes, and download or store those'),
  );

export const readLocal: typeof NodeDisk.readLocal = refuse;
export const replaceFile: typeof NodeDisk.replaceFile = refuse;
