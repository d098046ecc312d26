// Layout runs in one worker for the whole page. Where none can start, as when this script is from another origin or
// a policy forbids it, layout runs here, with pauses.
import type { LayoutAnswer, Level, PlacedLevel } from './layout-types.js';

const START_LIMIT_MS = 2000;
const SLICE_MS = 20;

const waiting = new Map<number, (placed: PlacedLevel[] | null) => void>();
let lastId = 0;
let starting: Promise<Worker | null> | undefined;

export function startWorker(): Promise<Worker | null> {
  return (starting ??= new Promise<Worker | null>((resolve) => {
    const worker = new Worker(new URL('./layout-worker.js', import.meta.url), { type: 'module' });
    const giveUp = (): void => {
      worker.terminate();
      resolve(null);
      starting = Promise.resolve(null);
      for (const settle of waiting.values()) settle(null);
    };
    const timer = setTimeout(giveUp, START_LIMIT_MS);
    worker.onerror = giveUp;
    worker.onmessage = ({ data }: MessageEvent<LayoutAnswer>) => {
      clearTimeout(timer);
      if (data === 'ready') resolve(worker);
      else waiting.get(data.id)?.(data.placed);
    };
  }).catch(() => null));
}

async function placeHere(levels: Level[]): Promise<PlacedLevel[]> {
  const { placeLevels } = await import('./layout.js');
  let resumed = performance.now();
  return placeLevels(levels, async () => {
    if (performance.now() - resumed < SLICE_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    resumed = performance.now();
  });
}

export async function requestLayout(levels: Level[]): Promise<PlacedLevel[]> {
  const worker = await startWorker();
  if (!worker) return placeHere(levels);
  const id = ++lastId;
  const placed = await new Promise<PlacedLevel[] | null>((resolve) => {
    waiting.set(id, resolve);
    worker.postMessage({ id, levels });
  });
  waiting.delete(id);
  return placed ?? placeHere(levels);
}
