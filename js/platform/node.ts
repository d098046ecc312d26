import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export function readEngine(): Promise<BufferSource> {
  return readFile(new URL('./tensorscope.wasm', import.meta.url));
}

/** Reads a file or, given `beside`, the one at that path from its folder. */
export const readLocalFile: ((path: string | URL, beside?: string) => Promise<Uint8Array>) | undefined = (
  path,
  beside,
) =>
  readFile(
    beside === undefined ? path : join(dirname(path instanceof URL ? fileURLToPath(path) : path), beside),
  );
