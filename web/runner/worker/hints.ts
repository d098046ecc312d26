// What a program probably meant, where JavaScript's own error says only that a name is missing.
import { didYouMean, nearest } from '../../../js/inspect/portable.js';
import type { ApiListing } from '../protocol.js';

const PYTHON_WORDS = new Map([
  ['print', 'console.log'],
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
]);

/** So that Python's spelling finds JavaScript's. */
const plain = (name: string): string => name.toLowerCase().replaceAll('_', '');

/** Each name of the library's, with its shortest path. The listing has the outer namespaces first. */
function pathsOf({ namespaces }: ApiListing): Map<string, string> {
  const paths = new Map<string, string>();
  for (const [path, members] of namespaces)
    for (const { name } of members)
      if (!paths.has(name) && !path.endsWith('rawOps')) paths.set(name, `${path}.${name}`);
  return paths;
}

function meant(owner: string, name: string, listing: ApiListing): string[] {
  const isAlike = (other: string): boolean => plain(other) === plain(name);
  const members = listing.namespaces.get(owner.replace(/^v1\b/, 'tf.compat.v1'));
  const own = (members ?? listing.methods).find((member) => isAlike(member.name));
  if (own) return own.name === name ? [] : [`${owner}.${own.name}`];
  const paths = pathsOf(listing);
  const alike = [...paths.keys()].filter(isAlike);
  const names = alike.length || !members ? alike : nearest(plain(name), paths.keys());
  return names.map((each) => paths.get(each) ?? each);
}

/** A sentence to put after the error's message, or nothing. */
export function hintFor({ message }: Error, listing: ApiListing): string {
  const [, owner, name] = /^(.+)\.([\w$]+) is not a (?:function|constructor)$/.exec(message) ?? [];
  const word = PYTHON_WORDS.get(message.replace(/ is not defined$/, ''));
  const hint = didYouMean(owner && name ? meant(owner, name, listing) : word ? [word] : []);
  return hint && `.${hint}`;
}
