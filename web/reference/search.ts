// Ranks the reference's entries for a query, which may be a name, a call or a few words.

export interface Searchable {
  names: string[];
  summary: string;
  text: string;
  isMember: boolean;
}

/** So that Python's spelling finds JavaScript's. */
export const plain = (text: string): string => text.toLowerCase().replaceAll('_', '');

/** "matrix multiplication" and "multiplies matrices" have the same stems. */
const stem = (word: string): string =>
  word.replace(/(?<=\w{4})(ication|ices|ies|ing|ion|ix|e[ds]?|s|y)$/, '');

const FILLERS = new Set(['a', 'an', 'the', 'of', 'to', 'how']);

/** Best first: the whole name, its start, any part of it, the summary, and then the rest of the text. */
export function ranked<E extends Searchable>(entries: E[], query: string): E[] {
  const phrase = plain(query)
    .replace(/^[^(]*=\s*/, '')
    .replace(/^(new |await |\.)|\(.*/g, '')
    .replace(/^tensor(flow|scope)\./, 'tf.')
    .trim();
  if (!phrase) return [];
  const name = phrase.replace(/\s+/g, '');
  const words = phrase.split(/\s+/).filter((word) => !FILLERS.has(word));
  const stems = words.length ? words.map(stem) : [phrase];
  const scoreOf = (entry: E) => {
    const tier = [
      entry.names.some((one) => `.${one}`.endsWith(`.${name}`)),
      entry.names.some((one) => one.includes(`.${name}`)),
      entry.names.some((one) => one.includes(name)),
      stems.every((one) => entry.summary.includes(one)),
      stems.every((one) => entry.text.includes(one)),
    ].indexOf(true);
    // Words that come early in a summary say what the entry is for.
    const lateness = tier === 3 ? Math.max(...stems.map((one) => entry.summary.indexOf(one))) : 0;
    return { entry, tier, lateness };
  };
  return entries
    .map(scoreOf)
    .filter(({ tier }) => tier >= 0)
    .sort((a, b) => a.tier - b.tier || +a.entry.isMember - +b.entry.isMember || a.lateness - b.lateness)
    .map(({ entry }) => entry);
}
