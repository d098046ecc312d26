// The reference's search. The page is complete without it.
import { allTabs } from '../playground/storage.js';

const MOST_SHOWN = 40;

const part = (selector: string) => document.querySelector(selector) as HTMLElement;
const field = part('input') as HTMLInputElement;
const [status, matches, all] = [part('[role=status]'), part('#matches'), part('#all')];

/** So that Python's spelling finds JavaScript's. */
const plain = (text: string): string => text.toLowerCase().replaceAll('_', '');

const index = Array.from(all.querySelectorAll<HTMLElement>('[data-names]'), (item) => ({
  item,
  names: plain(item.dataset.names ?? '').split(' '),
  text: plain(item.textContent),
}));

/** Lower is better: the whole name, its start, any part of it, and then the description. */
function distance({ names, text }: (typeof index)[number], query: string): number {
  return [
    names.some((name) => `.${name}`.endsWith(`.${query}`)),
    names.some((name) => name.includes(`.${query}`)),
    names.some((name) => name.includes(query)),
    query.split(/\s+/).every((word) => text.includes(word)),
  ].indexOf(true);
}

function copyOf(item: HTMLElement): HTMLElement {
  const copy = item.cloneNode(true) as HTMLElement;
  copy.removeAttribute('id');
  if (!(copy instanceof HTMLTableRowElement)) return copy;
  const table = document.createElement('table');
  table.append(all.querySelector('thead')?.cloneNode(true) ?? '', copy);
  return table;
}

function search(): void {
  const query = plain(field.value.trim());
  const found = index
    .map((entry) => ({ item: entry.item, distance: query ? distance(entry, query) : -1 }))
    .filter(({ distance }) => distance >= 0)
    .sort((a, b) => a.distance - b.distance);
  matches.replaceChildren(...found.slice(0, MOST_SHOWN).map(({ item }) => copyOf(item)));
  all.hidden = query !== '';
  const cut = found.length > MOST_SHOWN ? `; these are the best ${MOST_SHOWN}` : '';
  status.textContent = query && `${found.length || 'Nothing'} found for “${field.value.trim()}”${cut}.`;
}

field.oninput = () => {
  search();
  scrollTo(0, 0);
};

// The visitor may have typed before this script arrived.
if (field.value) search();

// A link's target must be showing before the browser scrolls to it.
addEventListener('click', ({ target }) => {
  if (!field.value || !(target as Element).closest('a[href^="#"]')) return;
  field.value = '';
  search();
});

addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === field) return;
  event.preventDefault();
  field.select();
});

document.documentElement.dataset.theme = allTabs.get('theme') ?? '';
