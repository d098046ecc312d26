// Files by path. Only the file formats import this, so it loads when they do.
import { randomUUID } from 'node:crypto';
import { mkdir, open, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const pathOf = (location: string | URL): string =>
  /^file:/i.test(String(location)) ? fileURLToPath(location) : String(location);

/** If not, the location is one to fetch. */
export const isLocal = (location: string | URL): boolean => !/^(https?|data|blob):/i.test(String(location));

export const readLocal = async (location: string | URL): Promise<Uint8Array> => readFile(pathOf(location));

/** Writes beside the file and then renames, so that a failure at any point leaves the old file whole. */
export async function replaceFile(location: string | URL, bytes: Uint8Array): Promise<void> {
  const given = pathOf(location);
  if (/^https?:/i.test(given)) throw new Error('it is a URL. Leave it out to get the bytes, and send those');
  const path = await realpath(given).catch(() => given);
  const old = await stat(path).catch(() => undefined);
  if (old && !old.isFile()) throw new Error('it is a folder or a device. Name a file');
  await mkdir(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  const file = await open(draft, 'wx');
  try {
    try {
      if (old) await file.chmod(old.mode);
      await file.writeFile(bytes);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
