// Keeps a model's ops, such as those that fill a table from a file, from reading outside its folder.
import type { FileSystem } from '../../platform/file-system.js';
import type { Graph } from '../../runtime/graph.js';
import { Session } from '../../runtime/session.js';
import { atPath, setFileSystem } from '../files/files.js';
import type { Folder } from './folder.js';
import { splitPath } from './locate.js';

function withFiles<R>(files: FileSystem, body: () => R): R {
  const outer = setFileSystem(files);
  try {
    return body();
  } finally {
    setFileSystem(outer);
  }
}

/** Runs `body` where the only files are the folder's, whatever path a model gives before a name. */
export function confinedTo<R>(folder: Folder, body: () => R): R {
  const refuse = (): never => {
    throw Object.assign(new Error('a model can only read its own assets'), { code: 'EACCES' });
  };
  // The folder itself may be in the file system that this one hides.
  const inFolder = <T>(path: string, use: (name: string) => T): T =>
    withFiles(outer, () => use(splitPath(path)[1]));
  const outer = atPath('', (current) => current);
  const files: FileSystem = {
    stat: (path) =>
      inFolder(path, (name) =>
        folder.has(name) ? { length: folder.size(name), isDirectory: false } : undefined,
      ),
    read: (path, start, length) => inFolder(path, (name) => folder.read(name, start, length)),
    list: refuse,
    write: refuse,
    append: refuse,
    makeFolder: refuse,
    remove: refuse,
  };
  return withFiles(files, body);
}

/** The only files that its ops can read are the model's assets. */
export class ModelSession extends Session {
  constructor(
    graph: Graph,
    private readonly assets: Folder,
  ) {
    super({ graph });
  }

  override run(...args: unknown[]): never {
    return confinedTo(this.assets, () => super.run(...(args as [string]))) as never;
  }
}
