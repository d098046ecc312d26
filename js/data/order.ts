// Stages that choose, repeat and reorder elements without looking into them.
import { InvalidArgumentError } from '../base/errors.js';
import { eagerly } from '../io/common/snapshot.js';
import { op } from '../runtime/dispatch.js';
import { seedAttrs, type Seed } from '../runtime/seeds.js';
import {
  capturesOf,
  countArgument,
  stage,
  type Count,
  type Element,
  type Elements,
  type Pipeline,
} from './pipeline.js';
import { refuseElement } from './stored.js';
import { commonStructure, positionsIn } from './structure.js';

const WORDS_PER_BLOCK = 4;
const BLOCKS_AT_ONCE = 256;

type Seeds = readonly [seed: Seed, seed2: Seed];

function seedsFor(opSeed: Seed | null | undefined): Seeds {
  const unpredictable = (): number => Math.floor(Math.random() * 2 ** 53);
  const { seed = unpredictable(), seed2 = unpredictable() } = seedAttrs(opSeed ?? undefined);
  return [seed as Seed, seed2 as Seed];
}

/** Gives the 32-bit words of TensorFlow's random stream, one at each call. */
function randomWords([seed, seed2]: Seeds): () => number {
  const count = WORDS_PER_BLOCK * BLOCKS_AT_ONCE;
  let words: ArrayLike<unknown> = [];
  let drawn = 0;
  return () => {
    if (drawn % count === 0) {
      const block = drawn / WORDS_PER_BLOCK;
      words = eagerly(() => op('PhiloxWords', [], { seed, seed2, block, count }).numpy().data);
    }
    return words[drawn++ % count] as number;
  };
}

function* shuffled(elements: Elements, capacity: number, random: () => number): Elements {
  // A ring, in which the oldest element takes the place of the one that is drawn.
  const ring: (Element | undefined)[] = [];
  let [start, end] = [0, 0];
  const draw = (): Element => {
    const at = (start + (random() % (end - start))) % capacity;
    const drawn = ring[at];
    ring[at] = ring[start % capacity];
    ring[start++ % capacity] = undefined;
    return drawn as Element;
  };
  for (const element of elements) {
    ring[end++ % capacity] = element;
    if (end - start === capacity) yield draw();
  }
  while (start < end) yield draw();
}

export function shuffle(
  input: Pipeline,
  bufferSize: Count,
  seed: Seed | null | undefined,
  reshuffles: boolean,
): Pipeline {
  const UNKNOWN_CARDINALITY = -2;
  const capacity = countArgument('shuffle: bufferSize', bufferSize, UNKNOWN_CARDINALITY);
  if (capacity.known === 0 || capacity.known === -1)
    refuseElement(`shuffle: bufferSize must be greater than zero, but is ${capacity.known}`);
  const seeds = seedsFor(seed);
  const nextSeed = randomWords(seeds);
  return stage(input, { kind: '_ShuffleDataset', uses: [capacity] }, (elements, pass) => {
    const random = randomWords(reshuffles ? [nextSeed(), nextSeed()] : seeds);
    return shuffled(elements, capacity.in(pass) > 0 ? capacity.in(pass) : Infinity, random);
  });
}

/** A negative count stands for all. */
const orAll = (count: number): number => (count < 0 ? Infinity : count);

export function repeat(input: Pipeline, count: Count): Pipeline {
  const times = countArgument('repeat: count', count);
  const size = input.size === 0 || times.known === 0 ? 0 : input.size * orAll(times.known);
  const changes = {
    kind: '_RepeatDataset',
    size: times.known < 0 && size !== 0 ? Infinity : size,
    uses: [times],
  };
  return stage(input, changes, function* (elements, pass) {
    for (let left = orAll(times.in(pass)); left > 0; left--) {
      const first = elements.next();
      if (first.done && left === Infinity) return;
      if (!first.done) yield first.value;
      yield* elements;
      // TensorFlow opens the input once more at the end, which draws a shuffle's next seeds. It fuses a
      // shuffle with the repeat right after it, and then does not.
      if (left > 1 || input.kind !== '_ShuffleDataset') elements = input.open(pass);
    }
  });
}

export function take(input: Pipeline, count: Count): Pipeline {
  const limit = countArgument('take: count', count);
  const size = Math.min(input.size, orAll(limit.known));
  return stage(input, { kind: '_TakeDataset', size, uses: [limit] }, function* (elements, pass) {
    let left = orAll(limit.in(pass));
    if (!left) return;
    for (const element of elements) {
      yield element;
      if (!--left) return;
    }
  });
}

export function skip(input: Pipeline, count: Count): Pipeline {
  const skipped = countArgument('skip: count', count);
  const size = skipped.known < 0 ? 0 : Math.max(input.size - skipped.known, 0);
  return stage(input, { kind: '_SkipDataset', size, uses: [skipped] }, function* (elements, pass) {
    let left = skipped.in(pass);
    if (left >= 0) for (const element of elements) if (left-- <= 0) yield element;
  });
}

export function shard(input: Pipeline, numShards: Count, index: Count): Pipeline {
  const shards = countArgument('shard: numShards', numShards, 1);
  const own = countArgument('shard: index', index, 0);
  if (own.known >= shards.known)
    refuseElement(`shard: index must be below ${shards.known}, but is ${own.known}`);
  const size = Math.max(Math.ceil((input.size - own.known) / shards.known), 0);
  return stage(input, { kind: '_ShardDataset', size, uses: [shards, own] }, function* (elements, pass) {
    let position = 0;
    for (const element of elements) if (position++ % shards.in(pass) === own.in(pass)) yield element;
  });
}

/** Only a pass that reaches the end fills the cache. */
export function cache(input: Pipeline): Pipeline {
  let cached: Element[] | undefined;
  function* filling(elements: Elements): Elements {
    const seen: Element[] = [];
    for (const element of elements) {
      seen.push(element);
      if (seen.length === input.size) cached = seen;
      yield element;
    }
    cached = seen;
  }
  // What is made of a graph's tensors may differ from pass to pass.
  const open: Pipeline['open'] = (pass) =>
    input.captures.length ? input.open(pass) : (cached?.values() ?? filling(input.open(pass)));
  return { ...input, kind: 'CacheDataset', open };
}

/** `input`, with its parts in the order of `structure`. */
export function arranged(input: Pipeline, structure: unknown): Pipeline {
  const positions = positionsIn(input.structure, structure);
  return stage(input, { kind: input.kind, structure }, function* (elements) {
    for (const element of elements) yield positions.map((position) => element[position]) as Element;
  });
}

function alike(owner: string, inputs: Pipeline[]): { structure: unknown; sources: Pipeline[] } {
  if (!inputs.length) throw new InvalidArgumentError(`${owner}: there must be at least one dataset`);
  const structure = inputs.map((input) => input.structure).reduce((a, b) => commonStructure(owner, a, b));
  return { structure, sources: inputs.map((input) => arranged(input, structure)) };
}

export function concatenate(first: Pipeline, second: Pipeline): Pipeline {
  const { structure, sources } = alike('concatenate', [first, second]);
  return {
    kind: '_ConcatenateDataset',
    structure,
    size: first.size + second.size,
    captures: capturesOf(first, second),
    *open(pass) {
      for (const source of sources) yield* source.open(pass);
    },
  };
}

/** Takes each element from the input that the next of `choices` names. */
export function choose(
  owner: string,
  inputs: Pipeline[],
  choices: Pick<Pipeline, 'captures'> & { open(...args: Parameters<Pipeline['open']>): Iterable<number> },
  stopsOnEmpty: boolean,
): Pipeline {
  const { structure, sources } = alike(owner, inputs);
  return {
    kind: '_DirectedInterleaveDataset',
    structure,
    size: NaN,
    captures: capturesOf(choices, ...inputs),
    *open(pass) {
      const opened = sources.map((source) => source.open(pass));
      const ended = new Set<number>();
      for (const choice of choices.open(pass)) {
        const next = (opened[choice] ?? refuseElement(`${owner}: there is no dataset ${choice}`)).next();
        if (!next.done) yield next.value;
        else if (stopsOnEmpty || ended.add(choice).size === opened.length) return;
      }
    },
  };
}

export function sample(
  inputs: Pipeline[],
  weights: readonly number[],
  seed: Seed | null | undefined,
  stopsOnEmpty: boolean,
  reshuffles: boolean,
): Pipeline {
  const owner = 'sampleFromDatasets';
  if (weights.length !== inputs.length || !weights.every((weight) => weight >= 0 && weight < Infinity))
    throw new InvalidArgumentError(
      `${owner}: weights must hold ${inputs.length} numbers from 0 up, one for each dataset`,
    );
  let total = 0;
  const bounds = weights.filter(Boolean).map((weight) => (total += weight));
  const seeds = seedsFor(seed);
  const nextSeed = randomWords(seeds);
  function* open(): Generator<number> {
    const random = randomWords(reshuffles ? [nextSeed(), nextSeed()] : seeds);
    for (;;) {
      const pair = BigInt64Array.from([random(), random()], BigInt);
      const drawn = eagerly(() => op('StatelessRandomUniform', [[1], pair], { dtype: 'float64' }).numpy());
      yield bounds.findIndex((bound) => bound > Number(drawn.item()) * total);
    }
  }
  const weighted = inputs.filter((_, i) => weights[i]);
  return choose(owner, weighted, { captures: [], open }, stopsOnEmpty);
}
