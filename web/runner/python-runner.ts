// The workers that have Python loaded.
import type { ApiMember } from './protocol.js';
import type { PythonPlaces } from './python-program.js';
import { Runner, workerScript, type Run } from './runner.js';

/** Addresses of folders, which may be relative to the page's. */
export interface PythonOptions {
  /** Of Pyodide's own files, if not `pyodide/` beside the workers. */
  pyodide?: string | null;
  /** Of Pyodide's packages. */
  packages?: string | null;
}

export class PythonRunner extends Runner {
  /** Listing a module imports it, so this worker never runs a program. */
  #lister: Run | undefined;

  async membersOf(path: string): Promise<ApiMember[]> {
    const lister = (this.#lister ??= this.newRun());
    try {
      await lister.listing;
    } catch {
      this.#lister = undefined;
      return [];
    }
    return lister.ask('membersOf', path);
  }
}

/** By their places. */
const runners = new Map<string, PythonRunner>();

const folderAt = (address: string): string => new URL(address.replace(/\/?$/, '/'), document.baseURI).href;

export function pythonRunner({ pyodide, packages }: PythonOptions): PythonRunner {
  const places: PythonPlaces = {
    pyodide: pyodide ? folderAt(pyodide) : new URL('pyodide/', workerScript()).href,
    archive: new URL('./tensorscope-python.zip', import.meta.url).href,
    packages: packages ? folderAt(packages) : undefined,
  };
  const key = JSON.stringify(places);
  const runner = runners.get(key) ?? new PythonRunner(places);
  runners.set(key, runner);
  return runner;
}
