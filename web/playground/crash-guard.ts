// A program is marked in storage while it runs. A mark that outlives its page means that the program may have crashed it.
import { allTabs } from '../storage.js';

/** Drawing what a program made can bring the tab down too. */
const DRAWING_MS = 500;

const page = `tensorscope.page.${Math.random().toString(36).slice(2)}`;

// The browser lets go of this lock when the page goes, however that happens. A page on plain HTTP has no locks.
const locks = navigator.locks as LockManager | undefined;
locks?.request(page, () => new Promise(() => undefined)).catch(() => undefined);

let marked: string | undefined;
let unmarking: ReturnType<typeof setTimeout> | undefined;

function unmark(): void {
  clearTimeout(unmarking);
  if (marked && allTabs.get(`running.${marked}`) === page) allTabs.set(`running.${marked}`, null);
  marked = undefined;
}
addEventListener('pagehide', unmark);

export function markRunning(id: string): void {
  unmark();
  marked = id;
  allTabs.set(`running.${id}`, page);
}

export function markEnded(): void {
  clearTimeout(unmarking);
  unmarking = setTimeout(unmark, DRAWING_MS);
}

export async function hasCrashed(id: string): Promise<boolean> {
  const runner = allTabs.get(`running.${id}`);
  if (runner === null || runner === page) return false;
  const state = await locks?.query().catch(() => undefined);
  return !state?.held?.some(({ name }) => name === runner);
}
