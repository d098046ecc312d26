// `tensorscope/python`: TensorFlow for a Pyodide of your own.
import { loadLazily } from '../base/lazy.js';

/** What `loadPyodide` gives. Its own type would make every user of the package need Pyodide's declarations. */
export interface Pyodide {
  pyimport(name: string): unknown;
}

// The rest is loaded lazily, so that none of it joins the chunk that JavaScript's users download.
const installed = new WeakMap<Pyodide, Promise<void>>();

/**
 * Makes `import tensorflow` and `import keras` work in the interpreter. With `tf1`, `tensorflow` is version 1.14's
 * module. The real NumPy is used if it is loaded before anything imports `numpy`, and otherwise the built-in one.
 */
export async function installTensorFlow(pyodide: Pyodide, { tf1 = false } = {}): Promise<void> {
  const installing =
    installed.get(pyodide) ??
    loadLazily(() => import('./download.js')).then(({ downloadAndInstall }) => downloadAndInstall(pyodide));
  installed.set(pyodide, installing);
  await installing.catch((error: unknown) => {
    installed.delete(pyodide);
    throw error;
  });
  if (tf1)
    (pyodide.pyimport('tensorscope.importer') as { choose_version(version: 1): void }).choose_version(1);
}
