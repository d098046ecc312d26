// The places where a folder may be: the file system, a server, and files in memory or dropped on a page.
import { NotFoundError } from '../../base/errors.js';
import { isBlob } from '../../base/realms.js';
import { Pending } from '../common/pending.js';
import { blame, readSource, type Arrived } from '../common/sources.js';
import { atPath, readBytes, statOf } from '../files/files.js';
import { shardUrls } from '../readers/shard-paths.js';
import { namesUnder, type Store } from './folder.js';

/** `root` is empty or ends in a slash. */
export function diskStore(root: string): Store {
  return {
    size(path) {
      const found = statOf(root + path);
      return found?.isDirectory ? undefined : found?.length;
    },
    read: (path, start, length) => readBytes(root + path, start, length),
    list(path) {
      const folder = root + path || '.';
      if (!statOf(folder)?.isDirectory) return [];
      const names = atPath(folder, (files) => files.list(folder));
      return names.map((name) => (statOf(root + path + name)?.isDirectory ? `${name}/` : name));
    },
    locate: (path) => root + path,
  };
}

/** Keeps each file once it has been fetched. `fetchFile` gives undefined for one that is not there. */
function fetchingStore(
  fetched: Map<string, Uint8Array | undefined>,
  fetchFile: (path: string) => Promise<Uint8Array | undefined>,
): Required<Pick<Store, 'size' | 'read' | 'need'>> {
  function need(paths: readonly string[]): void {
    const lacking = paths.filter((path) => !fetched.has(path));
    const fetchAll = () => Promise.all(lacking.map(async (path) => fetched.set(path, await fetchFile(path))));
    if (lacking.length) throw new Pending(`'${lacking.join("', '")}'`, fetchAll);
  }
  function bytesOf(path: string): Uint8Array | undefined {
    need([path]);
    return fetched.get(path);
  }
  return {
    need,
    size: (path) => bytesOf(path)?.length,
    read: (path, start, length) => (bytesOf(path) as Uint8Array).subarray(start, start + length),
  };
}

/** The query of `base` goes with each request, since it may hold the permission to read the folder. */
export function serverStore(base: URL, arrived?: Arrived): Store {
  const urlOf = (path: string): URL =>
    new URL(`./${path.replace(/[%?#]/g, encodeURIComponent)}${base.search}`, base);
  const fetchUrl = (url: URL): Promise<Uint8Array | undefined> =>
    readSource(url, arrived).catch((error: unknown) =>
      error instanceof NotFoundError ? undefined : blame(`cannot fetch '${url.pathname}'`)(error),
    );
  const byUrl = new Map<string, Uint8Array | undefined>();
  const { need } = fetchingStore(byUrl, (url) => fetchUrl(new URL(url)));
  return {
    ...fetchingStore(new Map(), (path) => fetchUrl(urlOf(path))),
    list: () => [],
    shards(folder, paths) {
      const urls = paths.map((path) => String(shardUrls(path, urlOf(folder))[0]));
      need(urls);
      return urls.map((url) => byUrl.get(url));
    },
  };
}

/** A Blob, or an address that stands for one, is read only if it is needed. */
export function memoryStore(files: ReadonlyMap<string, unknown>, arrived?: Arrived): Store {
  const ready = new Map<string, Uint8Array | undefined>();
  for (const [path, file] of files)
    if (ArrayBuffer.isView(file))
      ready.set(path, new Uint8Array(file.buffer, file.byteOffset, file.byteLength));
  const store = fetchingStore(ready, (path) => readSource(files.get(path), arrived));
  return {
    read: store.read,
    need: (paths) => store.need(paths.filter((path) => files.has(path))),
    size(path) {
      const file = files.get(path);
      return isBlob(file) ? file.size : file === undefined ? undefined : store.size(path);
    },
    list: (path) => namesUnder(path, files.keys()),
  };
}
