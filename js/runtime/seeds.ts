// Derives the two seeds of a random op from the global seed and the op's own, as TensorFlow does.
import type { Attrs } from '../tensor/attrs.js';
import { context } from './context.js';
import { describe } from '../base/describe.js';
import { InvalidArgumentError } from '../base/errors.js';
import { onReset } from '../base/reset.js';
import type { Graph } from './graph.js';
import { keywords } from '../tensor/keywords.js';
import { pythonRandom } from './python-random.js';

export type Seed = number | bigint;

const MODULUS = 2n ** 31n - 1n;
/** Stands in for the global seed when only the op has one. */
const DEFAULT_SEED = 87654321n;

let eager: { seed: bigint; opSeeds: Iterator<number, never> } | undefined;
let epoch = 0;
let seedsByPosition = false;
const opsSeeded = new WeakMap<Graph, number>();

onReset(() => {
  eager = undefined;
  seedsByPosition = false;
  epoch++;
});

/** From now on an op without a seed gets its position in the graph, as in TensorFlow 1.14. */
export function seedByPosition(): void {
  seedsByPosition = true;
}

export function asSeed(seed: unknown): bigint {
  if (typeof seed === 'bigint' || Number.isInteger(seed)) return BigInt(seed as Seed);
  throw new InvalidArgumentError(`a seed must be a whole number, but is ${describe(seed)}`);
}

/**
 * Sets the global seed, which makes later random numbers reproducible, and the same as TensorFlow's. Null makes them
 * unpredictable again. In graph mode it seeds the ops that are added to the graph afterwards.
 * @example
 * tf.random.setSeed(1);
 * tf.random.uniform([2]); // [0.16513085 0.9014813 ]
 */
export const setSeed = keywords('setSeed(seed)', (seed: Seed | undefined): void => {
  const whole = seed === undefined ? undefined : asSeed(seed);
  if (context.graph) {
    context.graph.seed = seed ?? null;
  } else {
    eager = whole === undefined ? undefined : { seed: whole, opSeeds: pythonRandom(whole) };
    epoch++;
  }
});

/** Goes up with each eager `setSeed`, after which every stream outside a session starts again. */
export const seedEpoch = (): number => epoch;

/** The seed that ops made now would get. A function's graph inherits eager mode's. */
function globalSeed(): Seed | undefined {
  const { graph } = context;
  return graph?.seed ?? (!graph || graph.buildingFunction ? eager?.seed : undefined);
}

function nextOpSeed(): number {
  const { graph } = context;
  if (!graph) return eager?.opSeeds.next().value ?? 0;
  if (seedsByPosition && !graph.buildingFunction) return graph.version;
  // Version 1 numbers the ops of branches and loops with the rest; version 2 starts again in each.
  const owner = graph.outermost.buildingFunction ? graph : graph.outermost;
  const count = opsSeeded.get(owner) ?? 0;
  opsSeeded.set(owner, count + 1);
  return count;
}

const reduced = (seed: Seed): bigint => ((asSeed(seed) % MODULUS) + MODULUS) % MODULUS;

/** The attributes that seed the next random op. src/ops/random.c explains those that start with `_`. */
export function seedAttrs(opSeed: Seed | undefined): Attrs {
  const global = globalSeed();
  if (global === undefined && opSeed === undefined) return {};
  const seed = reduced(global ?? DEFAULT_SEED);
  const second = reduced(opSeed ?? nextOpSeed());
  // Two zeros would mean no seed.
  const seed2 = seed || second ? second : MODULUS;
  return context.graph ? { seed, seed2 } : { seed, seed2, _epoch: epoch, _once: opSeed === undefined };
}
