// From what the user gave to a folder, and a name in it.
import { isLocal } from '#disk';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { isBlob, isBuffer, isMap } from '../../base/realms.js';
import { lazyModule } from '../common/pending.js';
import { isLocation, nameOf, refuseSource, type Arrived } from '../common/sources.js';
import { statOf } from '../files/files.js';
import { Folder } from './folder.js';
import { diskStore, memoryStore, serverStore } from './stores.js';

type Content = ArrayBuffer | ArrayBufferView | Blob;

/** A path or URL of a file, a folder or a checkpoint's prefix; a file's bytes; dropped files; or files by their paths. */
export type ModelSource =
  | string
  | URL
  | Content
  | Iterable<Blob>
  | ArrayLike<Blob>
  | ReadonlyMap<string, Content>
  | Readonly<Record<string, Content>>;

export interface Place {
  folder: Folder;
  /** A file or a prefix in the folder. Undefined if the folder itself is meant. */
  name?: string | undefined;
}

const UNNAMED = 'model';
const zip = lazyModule(() => import('./zip.js'));

export const splitPath = (path: string): [folder: string, name: string] => {
  const folder = /^.*[/\\]/s.exec(path)?.[0] ?? '';
  return [folder, path.slice(folder.length)];
};

function pathOfUrl(url: URL): string {
  try {
    return decodeURIComponent(url.pathname);
  } catch {
    return url.pathname;
  }
}

function inFileSystem(path: string): Place {
  if (statOf(path)?.isDirectory) return { folder: new Folder(diskStore(path.replace(/[/\\]?$/, '/'))) };
  const [root, name] = splitPath(path);
  return { folder: new Folder(diskStore(root)), name: name || undefined };
}

function inMemory(entries: (readonly [string, unknown])[], arrived?: Arrived): Place {
  const files = new Map<string, unknown>();
  for (const [given, file] of entries) {
    const path = given.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
    if (files.has(path)) throw new InvalidArgumentError(`several of the files are named '${path}'`);
    files.set(path, isBuffer(file) ? new Uint8Array(file) : file);
  }
  const store = memoryStore(files, arrived);
  if (files.size !== 1) return { folder: new Folder(store) };
  const [root, name] = splitPath([...files.keys()].join());
  return { folder: new Folder(store, root), name };
}

function atLocation(location: string, arrived?: Arrived): Place {
  if (location.includes('\n'))
    throw new InvalidArgumentError(
      'a string is a path or a URL. For the content itself, pass new Blob([text])',
    );
  if (/^(blob|data):/i.test(location)) return inMemory([[UNNAMED, location]], arrived);
  if (/^file:/i.test(location)) return inFileSystem(pathOfUrl(new URL(location)).replace(/^\/(?=\w:)/, ''));
  // In a page, what the program has saved comes before what its server has.
  const isSaved = !location.includes('://') && [location, `${location}.index`].some(statOf);
  if (isLocal(location) || isSaved) return inFileSystem(location);
  const url = new URL(new Request(location).url);
  return { folder: new Folder(serverStore(url, arrived)), name: splitPath(pathOfUrl(url))[1] || undefined };
}

const isContent = (value: unknown): boolean => ArrayBuffer.isView(value) || isBuffer(value) || isBlob(value);
const pathOfFile = (file: unknown): string =>
  [(file as Partial<File>).webkitRelativePath, (file as Partial<File>).name].find(Boolean) ?? UNNAMED;

/** It reads nothing, so call it once, outside `whenReady`: the place keeps what has been fetched. */
export function locate(source: unknown, arrived?: Arrived): Place {
  if (isLocation(source)) return atLocation(String(source), arrived);
  if (isContent(source)) return inMemory([[pathOfFile(source), source]], arrived);
  const entries = isMap(source)
    ? ([...source] as [string, unknown][])
    : isPlainObject(source) && !('length' in source)
      ? Object.entries(source)
      : Array.from(Object(source) as unknown[], (file) => [pathOfFile(Object(file)), file] as const);
  if (entries.length && entries.every(([, file]) => isContent(file))) return inMemory(entries, arrived);
  refuseSource(source, 'a path, a URL, bytes or files');
}

/** What to call a source in a message. */
export function labelOf(source: unknown): string {
  const only: unknown = Array.isArray(source) && source.length === 1 ? source[0] : source;
  return nameOf(only) ?? (isContent(only) ? 'the bytes' : 'the files');
}

const archives = new WeakMap<Folder, Map<string, Folder>>();

/** The inside of the place's file if that is a zip archive, and otherwise the place itself. */
export function unzipped(place: Place): Place {
  const { folder, name } = place;
  if (name === undefined || !folder.has(name)) return place;
  if (String.fromCharCode(...folder.read(name, 0, 4)) !== 'PK\x03\x04') return place;
  const opened = archives.get(folder) ?? new Map<string, Folder>();
  const inside = opened.get(name) ?? zip().openZip((start, length) => folder.read(name, start, length));
  archives.set(folder, opened.set(name, inside));
  return { folder: inside };
}
