import type { PyodideInterface } from 'pyodide';
import { preload } from '../io/common/pending.js';
import { readSource } from '../io/common/sources.js';
import { install } from './install.js';

/** Python cannot wait for a download, so the code for every file format comes first. */
export async function downloadAndInstall(pyodide: unknown): Promise<void> {
  const [archive] = await Promise.all([
    readSource(new URL('./tensorscope-python.zip', import.meta.url)),
    preload(),
  ]);
  install(pyodide as PyodideInterface, archive);
}
