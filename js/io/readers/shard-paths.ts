// A TF.js manifest names each shard by a relative URL, which may have percent escapes and a query.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';

const withoutQuery = (path: string): string => path.replace(/\?.*/s, '');

/** Unlike decodeURIComponent, this leaves alone a percent sign that starts no escape. */
function unescaped(path: string): string {
  return path.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split('%'), (hex) => parseInt(hex, 16))),
  );
}

// eslint-disable-next-line no-control-regex -- URLs drop these characters, which would hide a `..`
const LEAVES_FOLDER = /^$|^[/\\ ]|:|[\0-\x1f]|(^|[/\\])\.\. *([/\\?#;]|$)/;

/** A proxy and the server behind it may each unescape the path. */
export const staysInFolder = (path: string): boolean =>
  [path, unescaped(path), unescaped(unescaped(path))].every((form) => !LEAVES_FOLDER.test(form));

export function checkShardPath(path: unknown): string {
  if (typeof path === 'string' && staysInFolder(withoutQuery(path))) return path;
  throw new InvalidArgumentError(`the shard ${describe(path)} is not a path inside the model's folder`);
}

/** The name of the file that a server gives for a checked path. */
export const servedName = (path: string): string => unescaped(withoutQuery(path));

/** The names that the shard of a checked path may have on a disk. A file that has the very name comes first. */
export const shardNames = (path: string): string[] => [
  ...new Set([path, withoutQuery(path), servedName(path)].filter(staysInFolder)),
];

/** Where to look for the shard of a checked path: at the path as a URL, and then as a file's very name. */
export function shardUrls(path: string, model: URL): URL[] {
  const asUrl = path.replace(/%(?![\da-f]{2})|#/gi, encodeURIComponent);
  const asName = staysInFolder(path) ? path.replace(/[%?#]/g, encodeURIComponent) : asUrl;
  // The model's query may hold the permission to read the folder.
  return [...new Set([asUrl, asName])].map(
    (url) => new URL(url.includes('?') ? url : url + model.search, model),
  );
}
