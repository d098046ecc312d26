import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { HelperStart } from './helper.js';

export const cores = availableParallelism();
export const mayBlock: boolean = true;
export const canShareMemory = typeof SharedArrayBuffer !== 'undefined';
/** Whether a bundler may have parted this script from its .wasm files. Next.js does, and keeps `import.meta.url`. */
export const mayBeBundled: boolean = true;

/** `edit` may change the file's bytes first. */
export function compileEngine(url: URL, edit?: (bytes: Uint8Array) => void): Promise<WebAssembly.Module> {
  const bytes = readFileSync(fileURLToPath(url.href)); // jsdom has a URL class of its own.
  edit?.(bytes);
  return WebAssembly.compile(bytes);
}

/** May throw, or start nothing. The helper starts without the caller yielding to the event loop. */
export function startHelper(start: HelperStart): void {
  const source = `${HELPER_SOURCE};onmessage({ data: require('node:worker_threads').workerData })`;
  // The helper takes none of the program's options, such as modules to preload, and joins none of its streams.
  const options = { eval: true, workerData: start, execArgv: [], env: {}, stdout: true, stderr: true };
  new Worker(source, options).on('error', () => undefined).unref();
}
