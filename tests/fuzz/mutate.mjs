// Seeded changes to bytes, text and trees of plain values.

export class Random {
  constructor(seed) {
    this.state = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d);
  }

  /** A whole number from 0 up to, but without, `limit`. */
  below(limit) {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    for (let round = 0; round < 3; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
    return Math.floor(((bits >>> 0) / 2 ** 32) * limit);
  }

  oneIn = (count) => this.below(count) === 0;
  pick = (items) => items[this.below(items.length)];
  list = (most, make) => Array.from({ length: this.below(most + 1) }, make);

  /** Mostly once, since each further change makes an early refusal likelier. */
  repeat(value, change) {
    do value = change(value);
    while (this.below(5) < 2);
    return value;
  }
}

const EDGES = [15, 16, 17, 31, 32, 33, 64, 100, 255, 65536, 2 ** 31, 2 ** 32, 2 ** 32 + 1, 2 ** 53, 2 ** 63];
const number = (random) =>
  random.oneIn(3) ? random.pick(EDGES) * (random.oneIn(4) ? -1 : 1) : random.below(12) - 2;

const WORDS = [
  ...'\0\n\r\t "\'\\/:^,.-+_#%$*?|()[]{}<>é١İ😀\ud800\u2028\ufeff',
  ...'__proto__ constructor toString length NaN Infinity null 1e999 0x 00 -0 .. $& \\u \\U0010ffff \\777'.split(
    ' ',
  ),
];

/** Drops, copies, repeats or replaces a stretch of a string or an array. */
function spliced(random, items, fresh) {
  const at = random.below(items.length + 1);
  const end = at + random.below(random.pick([2, 2, 4, 16, 200]));
  const from = random.below(items.length);
  const middle = random.pick([
    fresh,
    fresh,
    fresh,
    () => items.slice(0, 0),
    () => items.slice(from, from + random.below(40)),
    () => items.slice(0, 0).concat(...Array(random.pick([2, 3, 17, 300])).fill(items.slice(at, end))),
  ])();
  return items.slice(0, at).concat(middle, random.oneIn(30) ? items.slice(0, 0) : items.slice(end));
}

function replaceOne(random, text, pattern, replacement) {
  const found = [...text.matchAll(pattern)];
  const { 0: old = '', index = 0 } = random.pick(found) ?? {};
  return text.slice(0, index) + replacement(found) + text.slice(index + old.length);
}

/** `words` are those that mean something in the text's language. */
export function mutateText(random, original, words = WORDS) {
  const word = () => random.pick(random.oneIn(3) ? WORDS : words).repeat(random.oneIn(200) ? 50_000 : 1);
  return random.repeat(original, (text) => {
    const kind = random.below(5);
    if (kind === 0) return replaceOne(random, text, /-?\d+/g, () => BigInt(number(random)));
    if (kind === 1) return replaceOne(random, text, /\w+/g, (found) => random.pick(found)?.[0] ?? word());
    return spliced(random, text, word);
  });
}

export function mutateBytes(random, original) {
  return random.repeat(original, (bytes) => {
    if (random.oneIn(3) || bytes.length < 4) {
      const fresh = () =>
        String.fromCharCode(...random.list(4, () => random.pick([0, 255, random.below(256)])));
      return Buffer.from(spliced(random, Buffer.from(bytes).toString('latin1'), fresh), 'latin1');
    }
    const copy = Buffer.from(bytes);
    const at = random.below(copy.length - 3);
    if (random.oneIn(4)) copy.writeUInt32LE(number(random) >>> 0, at);
    else copy[at] = random.pick([copy[at] + 1, copy[at] - 1, copy[at] ^ (1 << random.below(8))]);
    return copy;
  });
}

const isBranch = (value) => typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
const kindOf = (value) => value?.constructor;
const ODD_VALUES = [
  null,
  true,
  0,
  -1,
  1.5,
  '',
  'x',
  [],
  {},
  [null],
  [[]],
  [{}],
  { toString: 1 },
  { length: 2 ** 32 },
];
const placesByTree = new WeakMap();

/** Each value in the tree with its path, and grouped by the field that holds it. */
function placesOf(tree) {
  if (placesByTree.has(tree)) return placesByTree.get(tree);
  const byField = new Map();
  const visit = (branch, path, field) => {
    for (const [key, value] of Object.entries(branch)) {
      const own = Array.isArray(branch) ? `${field}[]` : key;
      if (!byField.has(own)) byField.set(own, []);
      byField.get(own).push({ path: [...path, key], value });
      if (isBranch(value)) visit(value, [...path, key], own);
    }
  };
  visit(tree, [], '');
  const groups = [...byField.values()];
  placesByTree.set(tree, { groups, all: groups.flatMap((group) => group.map((place) => [place, group])) });
  return placesByTree.get(tree);
}

/** A copy with the value at `path` replaced, or removed if it is undefined. */
function withValue(tree, [key, ...rest], value) {
  if (!isBranch(tree)) return tree;
  const child = rest.length ? withValue(tree[key], rest, value) : value;
  if (Array.isArray(tree)) return tree.toSpliced(Number(key), 1, ...(child === undefined ? [] : [child]));
  const copy = { ...tree, [key]: child };
  if (child === undefined) delete copy[key];
  return copy;
}

function changed(random, value, peers) {
  if (random.oneIn(8)) return undefined;
  if (random.oneIn(2)) return random.pick(peers);
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number' || typeof value === 'bigint') return number(random);
  if (typeof value === 'string') return mutateText(random, value);
  if (Array.isArray(value)) return spliced(random, value, () => random.pick(peers));
  if (isBranch(value)) return { ...random.pick(peers), ...value };
  // Tensors' bytes are often sizes and indices, and must keep their length to be read.
  if (!value?.length || value.length % 4 || random.oneIn(4)) return mutateBytes(random, value ?? []);
  const words = new Int32Array(Uint8Array.from(value).buffer);
  return new Uint8Array(words.with(random.below(words.length), number(random)).buffer);
}

/** Values mostly come from the same field elsewhere. With `anyType`, some are of a type that does not belong. */
export function mutateTree(random, original, { anyType = false, donor = original } = {}) {
  const { groups, all } = placesOf(original);
  return random.repeat(original, (tree) => {
    const rare = random.pick(groups);
    const [{ path, value }, group] = random.oneIn(2) ? random.pick(all) : [random.pick(rare), rare];
    if (anyType && random.oneIn(3)) return withValue(tree, path, random.pick(ODD_VALUES));
    const foreign = placesOf(donor).groups.find(([first]) => first.path.at(-1) === path.at(-1));
    const peers = (random.oneIn(2) && foreign ? foreign : group).map((place) => place.value);
    const alike = peers.filter((peer) => kindOf(peer) === kindOf(value));
    return withValue(tree, path, changed(random, value, alike.length ? alike : [value]));
  });
}
