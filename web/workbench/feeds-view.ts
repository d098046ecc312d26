// A field for each placeholder.
import { FeedControls } from '../open/feed-controls.js';
import type { Fed, FeedSource } from '../model/feed-source.js';
import { readTyped, type Typed } from '../runner/literal.js';
import type { Feed } from '../runner/protocol.js';
import { html } from '../ui/dom.js';

const TYPING_PAUSE_MS = 250;
const MAX_FIELDS = 100;

/** Each rejects if the value does not fit. */
export interface Feeding {
  /** Null goes back to the program's own feed. */
  edit(name: string, value: Typed | null): Promise<void>;
  load(name: string, source: FeedSource): Promise<Fed | undefined>;
}

export interface FeedField {
  box: HTMLElement;
  controls?: FeedControls;
}

function field({ name, key = name, takes, text, fallback }: Feed, id: string, feeding: Feeding): FeedField {
  const whenEmpty = fallback ?? 'not fed yet';
  const input = html('input', {
    id,
    placeholder: whenEmpty,
    spellcheck: 'false',
    autocomplete: 'off',
    autocapitalize: 'off',
    'aria-describedby': `${id}-complaint`,
  });
  const complaint = html('p', { id: `${id}-complaint`, class: 'complaint', 'aria-live': 'polite' });
  input.value = text;
  let timer: ReturnType<typeof setTimeout>;

  async function apply(): Promise<void> {
    clearTimeout(timer);
    const typed = input.value.trim();
    let message = '';
    try {
      await feeding.edit(name, typed && typed !== text ? readTyped(typed) : null);
      input.placeholder = whenEmpty;
      controls.settings.hidden = true;
    } catch (error) {
      message = (error as Error).message;
    }
    if (typed === input.value.trim()) complain(message);
  }

  function complain(message: string): void {
    complaint.textContent = message;
    input.ariaInvalid = String(Boolean(message));
  }

  async function load(source: FeedSource): Promise<Fed | undefined> {
    clearTimeout(timer);
    try {
      const fed = await feeding.load(name, source);
      input.value = '';
      input.placeholder = `${source.file?.name ?? 'random values'}, as ${fed?.shape ?? ''}`;
      complain('');
      return fed;
    } catch (error) {
      complain((error as Error).message);
      return undefined;
    }
  }

  // One after another, or a slow file could overwrite a later choice.
  let loading = Promise.resolve<Fed | undefined>(undefined);
  const controls = new FeedControls(key, (source) => (loading = loading.then(() => load(source))));

  input.onchange = apply;
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => void apply(), TYPING_PAUSE_MS);
  };
  const label = html('label', { for: id, title: name }, html('code', {}, key), ' ', html('small', {}, takes));
  const entry = html('span', { class: 'feed-entry' }, input, controls.buttons);
  return { box: html('div', { class: 'feed' }, label, entry, controls.settings, complaint), controls };
}

export function feedFields(feeds: readonly Feed[], feeding: Feeding): FeedField[] {
  const fields = feeds.slice(0, MAX_FIELDS).map((feed, i) => field(feed, `feed-${i}`, feeding));
  if (feeds.length > MAX_FIELDS)
    fields.push({
      box: html('p', {}, `Feed the other ${feeds.length - MAX_FIELDS} placeholders from the program.`),
    });
  return fields;
}
