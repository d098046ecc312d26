// Starts Pyodide. Its first start takes seconds, so its memory is kept in the browser's cache, and later workers restore
// that in a tenth of the time. The snapshot is from before any program, so each still starts clean.
import type { PyodideInterface } from 'pyodide';
import { WARM_UP } from '../../../../js/inspect/python.js';
import type { FromWorker } from '../../protocol.js';
import type { PythonPlaces } from '../../python-program.js';
import type { OnProgress } from '../../runner.js';

const CACHE = 'tensorscope.python';

/** The interpreter and its standard library, unpacked. A host that compresses them does not say. */
const DOWNLOAD_BYTES = 12.2e6;

/** Pyodide does its own fetching, and reports none of it. */
async function countingDownloads<R>(onProgress: OnProgress, load: () => Promise<R>): Promise<R> {
  const plainFetch = fetch;
  let loaded = 0;
  const write = ({ length }: Uint8Array): void =>
    onProgress(Math.min((loaded += length), DOWNLOAD_BYTES), DOWNLOAD_BYTES);
  onProgress(0, DOWNLOAD_BYTES);
  try {
    // Pyodide would only log a download that fails, and wait for ever.
    return await new Promise<R>((resolve, reject) => {
      async function count(fetching: Promise<Response>): Promise<void> {
        const { ok, url, status, body } = (await fetching).clone();
        if (!ok) throw new Error(`${url} gave the status ${status}`);
        await body?.pipeTo(new WritableStream({ write }));
      }
      globalThis.fetch = (...args) => {
        const fetching = plainFetch(...args);
        count(fetching).catch(reject);
        return fetching;
      };
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = plainFetch;
  }
}

/** A page on plain HTTP has no caches, and a browser may refuse them. Every start is then a slow one. */
const openCache = (): Promise<Cache | undefined> =>
  'caches' in globalThis ? caches.open(CACHE).catch(() => undefined) : Promise.resolve(undefined);

const digestOf = async (bytes: BufferSource): Promise<string> =>
  btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))));

async function keepOnly(cache: Cache, key: string, snapshot: Uint8Array<ArrayBuffer>): Promise<void> {
  for (const old of await cache.keys()) await cache.delete(old);
  await cache.put(key, new Response(snapshot));
  postMessage({ kind: 'snapshot', digest: await digestOf(snapshot) } satisfies FromWorker);
}

export async function startInterpreter(
  places: PythonPlaces,
  onProgress: OnProgress,
): Promise<PyodideInterface> {
  const [{ loadPyodide, version }, cache] = await Promise.all([
    import(`${places.pyodide}pyodide.mjs`) as Promise<typeof import('pyodide')>,
    openCache(),
  ]);
  const options = { indexURL: places.pyodide, packageBaseUrl: places.packages, stdin: () => null };
  const key = `${places.pyodide}snapshot?${version}&${encodeURIComponent(WARM_UP)}`;
  const kept = await (await cache?.match(key))?.arrayBuffer();
  if (kept && (await digestOf(kept)) === places.snapshotDigest) {
    try {
      return await loadPyodide({ ...options, _loadSnapshot: kept });
    } catch {
      // It is of another build. A new one replaces it.
    }
  }
  const pyodide = await countingDownloads(onProgress, () => loadPyodide({ ...options, _makeSnapshot: true }));
  pyodide.runPython(WARM_UP);
  if (cache)
    await keepOnly(cache, key, pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer>).catch(
      () => undefined,
    );
  return pyodide;
}
