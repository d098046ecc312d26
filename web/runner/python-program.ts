// A Python program as the page prepares it (web/python) and the worker runs it (worker/python).

/** The global that has a worker load Python. It holds the `PythonPlaces`. */
export const PLACES = '__pythonPlaces';

/** Absolute addresses. Those of folders end in a slash. */
export interface PythonPlaces {
  /** The folder of Pyodide's own files. */
  pyodide: string;
  /** tensorscope-python.zip. */
  archive: string;
  /** A folder of Pyodide's packages, for the real NumPy and the like. */
  packages: string | undefined;
  /** The SHA-256 of the cached interpreter. The page keeps it, since a program can write to the cache. */
  snapshotDigest?: string | null;
}

export interface PythonProgram {
  source: string;
  /** Otherwise the names that the program uses decide. */
  isVersion1: boolean;
}
