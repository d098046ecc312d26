// What the playground remembers between visits. Each program has a key of its own, so that two tabs do not
// overwrite each other's work. A new format needs a new prefix.
const PREFIX = 'tensorscope.v1.';

export type Key = 'theme' | 'opened' | `code.${string}`;

export function recall(key: Key): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Null deletes the entry. Gives false if the browser refuses, as it does when storage is full or switched off. */
export function remember(key: Key, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}
