// What a program probably meant, where JavaScript says only that a name is missing, or nothing at all.
import { didYouMean, nearest } from '../../../../js/inspect/portable.js';
import type { LibraryUse } from '../../javascript-program.js';
import type { ApiListing } from '../../protocol.js';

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
  const pathOf = (each: string): string => paths.get(each) ?? each;
  if (paths.has(name)) return [pathOf(name)];
  const alike = [...paths.keys()].filter(isAlike);
  if (alike.length) return alike.map(pathOf);
  const siblings = nearest(
    plain(name),
    (members ?? listing.methods).map((member) => member.name),
  );
  if (siblings.length) return siblings.slice(0, members ? 3 : 1).map((each) => `${owner}.${each}`);
  return members ? nearest(plain(name), paths.keys()).map(pathOf) : [];
}

export interface Misspelling extends LibraryUse {
  /** Such as `tf.randon`. */
  missing: string;
  /** A sentence, or nothing. */
  hint: string;
  /** The program gets undefined there, and no error. */
  isSilent: boolean;
}

/** The mentions of names that the library does not have. */
export function misspellings(uses: readonly LibraryUse[], listing: ApiListing): Misspelling[] {
  return uses.flatMap((use) => {
    let owner = 'tf';
    for (const [i, name] of use.path.entries()) {
      const members = listing.namespaces.get(owner);
      if (!members || name in Object.prototype) break;
      if (!members.some((member) => member.name === name)) {
        const names = meant(owner, name, listing);
        const hint = didYouMean(
          use.how === 'imported' ? names.map((each) => each.replace(/^tf\.(?=\w+$)/, '')) : names,
        );
        return {
          ...use,
          missing: `${owner}.${name}`,
          hint,
          isSilent: use.how === 'read' && i === use.path.length - 1,
        };
      }
      owner += `.${name}`;
    }
    return [];
  });
}

/** A sentence to put after the error's message, or nothing. */
export function hintFor(message: string, listing: ApiListing): string {
  const [, owner, name] = /^(.+)\.([\w$]+) is not a (?:function|constructor)$/.exec(message) ?? [];
  const word = PYTHON_WORDS.get(message.replace(/ is not defined$/, ''));
  const hint = didYouMean(owner && name ? meant(owner, name, listing) : word ? [word] : []);
  return hint && `.${hint}`;
}
