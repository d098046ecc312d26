// What the command and the playground both do to Pyodide before a program runs.
import type { PyodideInterface } from 'pyodide';
import { FailedPreconditionError } from '../base/errors.js';

/** What the binding imports of Python's library, which Pyodide has only as source. */
export const WARM_UP = `import abc, ast, bisect, collections.abc, contextlib, copy, dataclasses, difflib, functools, inspect
import json, linecache, numbers, pathlib, pkgutil, pprint, re, struct, textwrap, tokenize, traceback, typing, weakref
import array, cmath, csv, datetime, decimal, dis, fractions, warnings`;

/** NumPy comes whatever the program imports, since tensors give its arrays. */
export async function loadPackages(pyodide: PyodideInterface, source: string, place: string): Promise<void> {
  const failures: string[] = [];
  const options = { messageCallback: () => undefined, errorCallback: (text: string) => failures.push(text) };
  await pyodide.loadPackage('numpy', options);
  if (!failures.length) await pyodide.loadPackagesFromImports(source, options);
  if (failures.length)
    throw new FailedPreconditionError(
      `${place}: cannot load the packages of Pyodide ${pyodide.version} from here. ${failures.join(' ')}`,
    );
}
