// What `serve` gives out of a model's folder: the files that opening the model needs, and no others.
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, posix, relative, resolve } from 'node:path';
import { zipSync } from 'fflate';
import { whenReady } from '../io/common/pending.js';
import { blame } from '../io/common/sources.js';
import { Folder, type Store } from '../io/folders/folder.js';
import { diskStore } from '../io/folders/stores.js';
import { detect } from '../io/open/detect.js';
import { openFound } from '../io/open/open-model.js';
import { statOf } from '../io/files/files.js';
import { UsageError } from './command.js';

export interface ServedModel {
  /** What the playground is to open, under `/model/`. */
  name: string;
  /** By the path that it is served under: a file's path, or what makes an archive. */
  contents: Map<string, string | (() => Promise<Uint8Array>)>;
}

/** Notes each file that is asked about and is there. Listing a folder does not count. */
function noting(store: Store, used: Set<string>): Store {
  return {
    ...store,
    size(path) {
      const size = store.size(path);
      if (size !== undefined) used.add(path);
      return size;
    },
  };
}

/** It opens the model, so that a bad file is reported here and not only in the page. */
async function filesUsed(
  root: string,
  name: string | undefined,
): Promise<{ paths: string[]; json?: string }> {
  const used = new Set<string>();
  const folder = new Folder(noting(diskStore(join(root, '/')), used));
  const found = await whenReady(() => detect({ folder, name }));
  (await whenReady(() => openFound(found, { compile: false }))).dispose();
  const json = found.format.startsWith('tfjs') ? found.folder.locate(found.name) : undefined;
  return { paths: [...used], ...(json && { json }) };
}

async function archive(root: string, paths: string[]): Promise<Uint8Array> {
  const members = await Promise.all(
    paths.map(async (path) => [path, await readFile(join(root, path))] as const),
  );
  return zipSync(Object.fromEntries(members), { level: 0 });
}

/** A SavedModel or a checkpoint goes as a zip archive, since a page cannot list a server's folder. */
export async function servedModel(model: string): Promise<ServedModel> {
  if (/^https?:/i.test(model))
    throw new UsageError('serve takes a file on this computer. Download the model first');
  const place = resolve(model);
  const isFolder = statOf(place)?.isDirectory;
  const root = isFolder ? place : dirname(place);
  const { paths, json } = await filesUsed(root, isFolder ? undefined : basename(place)).catch(
    blame(`cannot load ${model}`),
  );
  const files = paths.map((path) => join(root, path));
  const main = json ?? (files.length === 1 ? files[0] : undefined);
  if (main) {
    const served = (file: string): string =>
      posix.join('/model', relative(dirname(main), file).replaceAll('\\', '/'));
    return { name: basename(main), contents: new Map(files.map((file) => [served(file), file])) };
  }
  const name = `${basename(/^saved_model\./.test(basename(place)) ? root : place)}.zip`;
  return { name, contents: new Map([[`/model/${name}`, () => archive(root, paths)]]) };
}
