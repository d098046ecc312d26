// Puts the `tensorflow` module into a Pyodide interpreter.
import type { PyodideInterface } from 'pyodide';
import * as tf from '../index.js';
import { pythonFiles } from './files.js';
import type { Interpreter } from './guest.js';
import { makeHost } from './host.js';
import { makeNumpyHost } from './numpy/index.js';
import { subclassing } from './subclassing.js';
import { tracing } from './tracing.js';

const ARCHIVE = '/lib/tensorscope-python.zip';

/** python/tensorscope/program.py. */
export interface PythonPrograms {
  /** Runs a program as `__main__`, reports what it does not catch, and gives its exit code. */
  run(source: string, filename: string, version: 1 | 2 | undefined, ...args: string[]): number;
}

/** `archive` is the contents of tensorscope-python.zip. `roots` are further objects for Python's `host.root`. */
export function install(
  pyodide: PyodideInterface,
  archive: Uint8Array,
  roots: Record<string, object> = {},
): PythonPrograms {
  const python = {} as Interpreter;
  pyodide.registerJsModule(
    '_tensorscope_host',
    makeHost({ figures: {}, ...roots, tf, subclassing, tracing }, python),
  );
  pyodide.registerJsModule('_tensorscope_numpy', makeNumpyHost());
  tf.io.setFileSystem(pythonFiles(pyodide));
  pyodide.FS.writeFile(ARCHIVE, archive);
  // At the end of the path, so that a real NumPy or Matplotlib comes before the built-in one.
  pyodide.runPython(`__import__('sys').path.append('${ARCHIVE}')`);
  const guests = pyodide.pyimport('tensorscope.guests') as Interpreter;
  /* eslint-disable @typescript-eslint/unbound-method -- Python's functions have no `this` */
  Object.assign(python, { call: guests.call, forget: guests.forget });
  /* eslint-enable */
  (pyodide.pyimport('tensorscope.importer') as { install(): void }).install();
  return pyodide.pyimport('tensorscope.program') as PythonPrograms;
}
