// Finds and starts Pyodide in Node, and gives it this process's files and streams.
import { createHash } from 'node:crypto';
import {
  existsSync,
  statSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { PyodideInterface } from 'pyodide';
import { FailedPreconditionError } from '../base/errors.js';
import { WARM_UP } from '../python/start-up.js';

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

type Pyodide = typeof import('pyodide');

/** Python's own folders hide the computer's of the same names. */
const PYTHONS_FOLDERS = ['dev', 'lib', 'proc'];

/** The path of pyodide.mjs. */
export function findPyodide(): string {
  const paths = [dirname(createRequire(import.meta.url).resolve('../package.json')), process.cwd()];
  try {
    return createRequire(import.meta.url).resolve('pyodide/pyodide.mjs', { paths });
  } catch (cause) {
    const problem =
      'Python programs need Pyodide. Install it here or beside tensorscope: npm install pyodide';
    throw new FailedPreconditionError(problem, { cause });
  }
}

function snapshotPath(version: string): string {
  const cache = process.env.TENSORSCOPE_CACHE ?? join(homedir(), '.cache', 'tensorscope');
  return join(
    cache,
    `pyodide-${version}-${createHash('sha256').update(WARM_UP).digest('hex').slice(0, 8)}.snapshot`,
  );
}

/** Starting Python takes seconds, so its memory is kept once it has started. */
async function startFromSnapshot(
  { loadPyodide, version }: Pyodide,
  options: object,
): Promise<PyodideInterface> {
  const path = snapshotPath(version);
  try {
    return await loadPyodide({ ...options, _loadSnapshot: readFileSync(path) });
  } catch {
    // There is none yet, or it is damaged.
  }
  const pyodide = await loadPyodide({ ...options, _makeSnapshot: true });
  pyodide.runPython(WARM_UP);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, pyodide.makeMemorySnapshot());
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // Without a cache, the next start is as slow as this one.
  }
  return pyodide;
}

/** Makes each path mean to Python what it means on this computer. */
function shareFiles({ FS }: PyodideInterface): void {
  const { root } = parse(process.cwd());
  const { NODEFS } = Reflect.get(FS, 'filesystems') as { NODEFS: Emscripten.FileSystemType };
  for (const name of readdirSync(root)) {
    if (PYTHONS_FOLDERS.includes(name) || !isFolder(root + name)) continue;
    FS.mkdirTree(`/${name}`);
    FS.mount(NODEFS, { root: realpathSync(root + name) }, `/${name}`);
  }
  FS.chdir(`/${process.cwd().slice(root.length).replaceAll('\\', '/')}`);
}

/** Waits while a pipe is full, and ends quietly if a reader such as `head` has left. */
function write(descriptor: number, bytes: Uint8Array): number {
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EPIPE') process.exit(0);
      if (code !== 'EAGAIN') throw error;
    }
  }
  return bytes.length;
}

/** `packages` is a folder or URL that has Pyodide's packages. */
export async function startPyodide(packages: string | undefined): Promise<PyodideInterface> {
  const module = (await import(pathToFileURL(findPyodide()).href)) as Pyodide;
  const packageCacheDir = packages && isFolder(packages) ? packages : undefined;
  const pyodide = await startFromSnapshot(
    module,
    packages ? { packageBaseUrl: `${packages}/`, packageCacheDir } : {},
  );
  pyodide.setStdout({ write: (bytes) => write(1, bytes), isatty: process.stdout.isTTY });
  pyodide.setStderr({ write: (bytes) => write(2, bytes), isatty: process.stderr.isTTY });
  shareFiles(pyodide);
  return pyodide;
}
