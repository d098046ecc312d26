// A field for each placeholder.
import { readTyped, type Typed } from '../runner/literal.js';
import type { Feed } from '../runner/protocol.js';
import { html } from '../views/dom.js';

const TYPING_PAUSE_MS = 250;
const MAX_FIELDS = 100;

/** Null goes back to the program's own feed. It rejects if the value does not fit. */
export type EditFeed = (name: string, value: Typed | null) => Promise<void>;

function field({ name, takes, text, fallback }: Feed, id: string, edit: EditFeed): HTMLElement {
  const input = html('input', {
    id,
    placeholder: fallback ?? 'not fed yet: type a value',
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
      await edit(name, typed && typed !== text ? readTyped(typed) : null);
    } catch (error) {
      message = (error as Error).message;
    }
    if (typed !== input.value.trim()) return;
    complaint.textContent = message;
    input.ariaInvalid = String(Boolean(message));
  }

  input.onchange = apply;
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => void apply(), TYPING_PAUSE_MS);
  };
  const label = html('label', { for: id }, html('code', {}, name), ' ', html('small', {}, takes));
  return html('div', { class: 'feed' }, label, input, complaint);
}

export function feedFields(feeds: readonly Feed[], edit: EditFeed): HTMLElement[] {
  const fields = feeds.slice(0, MAX_FIELDS).map((feed, i) => field(feed, `feed-${String(i)}`, edit));
  if (feeds.length > MAX_FIELDS)
    fields.push(
      html('p', {}, `Feed the other ${String(feeds.length - MAX_FIELDS)} placeholders from the program.`),
    );
  return fields;
}
