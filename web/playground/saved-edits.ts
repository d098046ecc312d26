// One program's edits. Each tab keeps the text that was typed in it, a new tab starts from the latest, and text that
// would be overwritten unseen is set aside first.
import type { Version, VersionStore } from '../workbench/versions.js';
import { allTabs, thisTab } from '../storage.js';

const MAX_VERSIONS = 20;

export interface Editable {
  /** What follows `#` in its address. */
  fragment: string;
  /** Before the visitor's edits. */
  code: string;
  /** Tells apart models that have one name or address. */
  fingerprint?: string;
}

function storedVersions(id: string): Version[] {
  try {
    const versions = JSON.parse(allTabs.get(`versions.${id}`) ?? '[]') as Version[];
    return versions.filter(({ code }) => typeof code === 'string');
  } catch {
    return [];
  }
}

/** The programs whose fragments start with `start` and that have edits, in use or set aside. */
export function editedPrograms(start: string): { id: string; code: string }[] {
  const ends = new Set([...allTabs.keysAfter(`code.${start}`), ...allTabs.keysAfter(`versions.${start}`)]);
  return [...ends].sort().map((end) => {
    const id = start + end;
    return { id, code: allTabs.get(`code.${id}`) ?? storedVersions(id)[0]?.code ?? '' };
  });
}

export class SavedEdits implements VersionStore {
  readonly id: string;
  /** What this tab's editor holds. */
  #text: string;

  constructor(
    private readonly program: Editable,
    private readonly onRefused: () => void,
  ) {
    const { fragment, fingerprint } = program;
    this.id = fingerprint ? `${fragment}&id=${fingerprint}` : fragment;
    if (fingerprint) this.#adoptEditsByName();
    this.#text = thisTab.get(`code.${this.id}`) ?? this.#latest;
    this.protectOwnText();
  }

  get text(): string {
    return this.#text;
  }

  /** What any tab saved last. */
  get #latest(): string {
    return allTabs.get(`code.${this.id}`) ?? this.program.code;
  }

  /** Another tab has saved edits that this one does not show. */
  get hasRival(): boolean {
    return this.#latest !== this.#text && this.#latest !== this.program.code;
  }

  /** Edits that were saved under a model's name alone go to the first model of that name that has none. */
  #adoptEditsByName(): void {
    const [byName, key] = [`code.${this.program.fragment}`, `code.${this.id}`] as const;
    const code = allTabs.get(byName);
    if (code !== null && allTabs.get(key) === null && allTabs.set(key, code)) allTabs.set(byName, null);
  }

  /** Call it when another tab may have saved: what was typed here must outlast this tab. */
  protectOwnText(): void {
    const wasTypedHere = thisTab.get(`code.${this.id}`) !== null;
    if (wasTypedHere && this.#text !== this.#latest) this.#setAsideOnce(this.#text);
  }

  #setAsideOnce(code: string): void {
    if (code !== this.program.code && !storedVersions(this.id).some((version) => version.code === code))
      this.setAside({ code, source: 'tab' });
  }

  save(code: string): void {
    if (this.hasRival) this.#setAsideOnce(this.#latest);
    // The text that was edited lives on in the new one, and the new one is in use.
    this.#store(storedVersions(this.id).filter((version) => ![this.#text, code].includes(version.code)));
    this.#text = code;
    thisTab.set(`code.${this.id}`, code);
    if (!allTabs.set(`code.${this.id}`, code === this.program.code ? null : code)) this.onRefused();
  }

  #store(versions: Version[]): void {
    const text = versions.length ? JSON.stringify(versions.slice(0, MAX_VERSIONS)) : null;
    if (!allTabs.set(`versions.${this.id}`, text)) this.onRefused();
  }

  setAside(version: Version): void {
    this.#store([version, ...storedVersions(this.id).filter(({ code }) => code !== version.code)]);
  }

  /** The edits of other models with this one's name. One may be this model before it was trained again. */
  #namesakes(): Version[] {
    const { fragment, fingerprint } = this.program;
    if (!fingerprint) return [];
    return editedPrograms(fragment)
      .filter(({ id }) => id !== this.id && id.split('&id=')[0] === fragment)
      .map(({ code }) => ({ code, source: 'model' }));
  }

  list(): Version[] {
    return [...storedVersions(this.id), { code: this.#latest, source: 'tab' }, ...this.#namesakes()];
  }
}
