// The reference's search. The page is complete without it.
import { allTabs } from '../storage.js';
import { html } from '../ui/dom.js';
import { plain, ranked } from './search.js';

const MOST_SHOWN = 40;

const part = (selector: string) => document.querySelector(selector) as HTMLElement;
const field = part('input') as HTMLInputElement;
const [status, matches, all] = [part('[role=status]'), part('#matches'), part('#all')];

/** A search has an address, so that Back returns to it. */
const SEARCH_FRAGMENT = '#search=';

const index = Array.from(all.querySelectorAll<HTMLElement>('[data-names]'), (item) => ({
  item,
  names: plain(item.dataset.names ?? '').split(' '),
  summary: plain(item.querySelector('.summary')?.textContent ?? ''),
  text: plain(item.textContent),
  isMember: item.matches('.member'),
}));

function copyOf(item: HTMLElement): HTMLElement {
  const copy = item.cloneNode(true) as HTMLElement;
  for (const element of [copy, ...copy.querySelectorAll('[id]')]) element.removeAttribute('id');
  if (copy.matches('tr')) return html('table', {}, all.querySelector('thead')?.cloneNode(true), copy);
  if (!copy.matches('.member')) return copy;
  copy.querySelector('dt a')?.replaceChildren(item.id);
  return html('article', {}, html('dl', {}, copy));
}

function search(): void {
  const query = field.value.trim();
  const found = ranked(index, query);
  matches.replaceChildren(...found.slice(0, MOST_SHOWN).map(({ item }) => copyOf(item)));
  all.hidden = query !== '';
  const cut = found.length > MOST_SHOWN ? `; these are the best ${MOST_SHOWN}` : '';
  status.textContent = query && `${found.length || 'Nothing'} found for “${query}”${cut}.`;
}

function searchTyped(): void {
  const address = SEARCH_FRAGMENT + encodeURIComponent(field.value);
  if (location.hash.startsWith(SEARCH_FRAGMENT)) history.replaceState(null, '', address);
  else history.pushState(null, '', address);
  search();
  scrollTo(0, 0);
}

function followAddress(): void {
  const wasSearching = all.hidden;
  field.value = new URLSearchParams(location.hash.slice(1)).get('search') ?? '';
  search();
  // The browser could not scroll to a link's target while it was hidden.
  if (wasSearching) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

field.oninput = searchTyped;
addEventListener('popstate', followAddress);

// The visitor may have typed before this script arrived.
if (field.value) searchTyped();
else followAddress();

addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === field) return;
  event.preventDefault();
  field.select();
});

document.documentElement.dataset.theme = allTabs.get('theme') ?? '';
