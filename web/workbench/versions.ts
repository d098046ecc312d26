// Reset, its Undo, and a menu of the other versions of a program. None of them throws an edit away.
import { button, fill, html } from '../ui/dom.js';

export interface Version {
  code: string;
  source: keyof typeof SOURCES;
}

export interface VersionStore {
  /** The latest first. */
  list(): Version[];
  setAside(version: Version): void;
}

const SOURCES = {
  reset: 'Before Reset',
  swap: 'Set aside',
  tab: 'From another tab',
  model: 'Another model of this name',
};

const MAX_EXCERPT = 40;

/** The first line that says something, and that none of `others` has. */
export function excerptOf(code: string, ...others: string[]): string {
  const known = new Set(others.flatMap((other) => other.split('\n')));
  const lines = code.split('\n').filter((line) => line.trim() && !line.startsWith('import '));
  const line = (lines.find((one) => !known.has(one)) ?? lines[0] ?? '(empty)').trim();
  return line.length > MAX_EXCERPT ? `${line.slice(0, MAX_EXCERPT)}…` : line;
}

function storeInMemory(): VersionStore {
  const versions: Version[] = [];
  return { list: () => versions, setAside: (version) => void versions.unshift(version) };
}

export class Versions {
  readonly #reset = button('Reset', () => this.reset(), {
    title: 'Go back to the original program. Your edits are kept, and can be brought back.',
  });
  readonly #undo = button('Undo reset', () => undefined, { title: 'Bring your edits back' });
  readonly #menu = html('select', { class: 'versions', 'aria-label': 'Other versions' });
  readonly controls = [this.#menu, this.#undo, this.#reset];
  #original = '';
  #store = storeInMemory();

  constructor(private readonly editor: { read: () => string; write: (code: string) => void }) {}

  open(original: string, store = storeInMemory()): void {
    this.#original = original;
    this.#store = store;
    this.refresh();
  }

  reset(): void {
    this.#switchTo(this.#original, 'reset');
  }

  #switchTo(code: string, source: Version['source']): void {
    const left = this.editor.read();
    const hadFocus = this.controls.some((control) => control.matches(':focus'));
    this.editor.write(code);
    if (left !== this.#original) this.#store.setAside({ code: left, source });
    this.refresh();
    if (hadFocus) this.controls.findLast((control) => !control.hidden)?.focus();
  }

  /** Call it when the editor's text or the store has changed. */
  refresh(): void {
    const code = this.editor.read();
    const others = this.#store
      .list()
      .filter((version, i, all) => all.findIndex((first) => first.code === version.code) === i)
      .filter((version) => version.code !== code && version.code !== this.#original);
    const undone = code === this.#original && others[0]?.source === 'reset' ? others.shift() : undefined;
    const restore = (version?: Version): void => version && this.#switchTo(version.code, 'swap');
    this.#reset.hidden = code === this.#original;
    this.#undo.hidden = !undone;
    this.#undo.onclick = () => restore(undone);
    this.#menu.hidden = !others.length;
    this.#menu.onchange = () => restore(others[this.#menu.selectedIndex - 1]);
    const label = (version: Version): string =>
      `${SOURCES[version.source]}: ${excerptOf(version.code, code, this.#original)}`;
    fill(
      this.#menu,
      new Option(`Other versions (${others.length})`),
      ...others.map((version) => new Option(label(version))),
    );
  }
}
