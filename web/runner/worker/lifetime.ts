// When a program is over: as in Node, once it has nothing left to wait for, or at its first uncaught error.
import { later } from './later.js';

type Callback = (...args: unknown[]) => void;
type Schedule = (callback: Callback, ...rest: unknown[]) => number;

export class Lifetime {
  hasFailed = false;
  #isOver = false;
  #waits = 0;
  /** The ids of what is scheduled, for each function that cancels. */
  readonly #scheduled = new Map<(id: number) => void, Set<number>>();
  /** From a task of its own, which an endless chain of promises never lets run. */
  readonly #checkLater = later(() => {
    if (!this.#waits && [...this.#scheduled.values()].every(({ size }) => !size)) this.#end();
  });

  constructor(private readonly onEnd: () => void) {}

  #end(): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.onEnd();
  }

  /** Replaces the global timer functions with ones that keep the program alive. */
  watchTimers(): void {
    const timers = this.#cancelledBy('clearTimeout', 'clearInterval');
    this.#watch('setTimeout', timers, false);
    this.#watch('setInterval', timers, true);
    this.#watch('requestAnimationFrame', this.#cancelledBy('cancelAnimationFrame'), false);
  }

  #cancelledBy(...names: [string, ...string[]]): Set<number> {
    const ids = new Set<number>();
    const cancel = Reflect.get(globalThis, names[0]) as (id: number) => void;
    this.#scheduled.set(cancel, ids);
    for (const name of names)
      Reflect.set(globalThis, name, (id: number) => {
        cancel(id);
        if (ids.delete(id)) this.#checkLater(0);
      });
    return ids;
  }

  #watch(name: string, ids: Set<number>, repeats: boolean): void {
    const schedule = Reflect.get(globalThis, name) as Schedule;
    const watched: Schedule = (callback, ...rest) => {
      if (typeof callback !== 'function')
        throw new TypeError(`${name} takes a function, such as () => step()`);
      if (this.hasFailed) return 0;
      const id = schedule(
        (...args) => {
          if (!repeats && ids.delete(id)) this.#checkLater(0);
          callback(...args);
        },
        ...rest,
      );
      ids.add(id);
      return id;
    };
    Reflect.set(globalThis, name, watched);
  }

  /** The program is not over until the promise settles. */
  waitFor(promise: Promise<unknown>): void {
    this.#waits++;
    const settled = (): void => {
      if (!--this.#waits) this.#checkLater(0);
    };
    promise.then(settled, settled);
  }

  /** Ends the program, but not the worker, so that its values can still be inspected. */
  fail(): void {
    this.hasFailed = true;
    for (const [cancel, ids] of this.#scheduled) for (const id of ids) cancel(id);
    this.#end();
  }
}
