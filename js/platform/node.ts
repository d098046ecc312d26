import { readFile } from 'node:fs/promises';

export function readEngine(): Promise<BufferSource> {
  return readFile(new URL('./tensorscope.wasm', import.meta.url));
}
