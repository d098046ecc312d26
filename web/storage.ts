// What the playground remembers between visits. Each program has keys of its own. A new format needs a new prefix.
const PREFIX = 'tensorscope.v1.';

export type Key =
  'theme' | 'opened' | 'snapshot' | `${'code' | 'versions' | 'running' | 'tensorflow'}.${string}`;

/** Browser storage that never throws. What the browser refuses to store lasts until the page is left. */
class Store {
  readonly #refused = new Map<Key, string | null>();

  constructor(private readonly area: 'localStorage' | 'sessionStorage') {}

  get(key: Key): string | null {
    if (this.#refused.has(key)) return this.#refused.get(key) ?? null;
    try {
      return window[this.area].getItem(PREFIX + key);
    } catch {
      return null;
    }
  }

  /** Null deletes the entry. Gives false if the browser refuses, as it does when storage is full or switched off. */
  set(key: Key, value: string | null): boolean {
    try {
      if (value === null) window[this.area].removeItem(PREFIX + key);
      else window[this.area].setItem(PREFIX + key, value);
      this.#refused.delete(key);
      return true;
    } catch {
      this.#refused.set(key, value);
      return false;
    }
  }

  /** The stored keys that start with `start`, without it. */
  keysAfter(start: Key): string[] {
    try {
      const keys = Object.keys(window[this.area]).filter((key) => key.startsWith(PREFIX + start));
      return keys.map((key) => key.slice(PREFIX.length + start.length));
    } catch {
      return [];
    }
  }
}

export const allTabs = new Store('localStorage');
export const thisTab = new Store('sessionStorage');
