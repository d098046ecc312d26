// The Mersenne Twister (Matsumoto and Nishimura, 1998), seeded as Python seeds it. TensorFlow's eager mode draws
// each op's seed from Python's generator, so its numbers cannot be had without this.

const SIZE = 624;
const SHIFT = 397;

function seededState(seed: bigint): Uint32Array {
  const key: number[] = [];
  for (let rest = seed < 0 ? -seed : seed; rest || !key.length; rest >>= 32n)
    key.push(Number(BigInt.asUintN(32, rest)));

  const state = new Uint32Array(SIZE);
  const at = (i: number): number => state[i] ?? 0;
  const scrambled = (i: number, factor: number): number => Math.imul(at(i) ^ (at(i) >>> 30), factor);
  state[0] = 19650218;
  for (let i = 1; i < SIZE; i++) state[i] = scrambled(i - 1, 1812433253) + i;

  let position = 1;
  const mix = (factor: number, addend: number): void => {
    state[position] = (at(position) ^ scrambled(position - 1, factor)) + addend;
    if (++position < SIZE) return;
    state[0] = at(SIZE - 1);
    position = 1;
  };
  for (let i = 0; i < Math.max(SIZE, key.length); i++)
    mix(1664525, (key[i % key.length] ?? 0) + (i % key.length));
  for (let i = 1; i < SIZE; i++) mix(1566083941, -position);
  state[0] = 2 ** 31;
  return state;
}

/** The bits that Python's `random.Random(seed)` draws, as signed 32-bit words. */
export function* twisterWords(seed: bigint): Generator<number, never> {
  const state = seededState(seed);
  const at = (i: number): number => state[i % SIZE] ?? 0;
  for (let i = 0; ; i = (i + 1) % SIZE) {
    const joined = (at(i) & 0x80000000) | (at(i + 1) & 0x7fffffff);
    let word = (state[i] = at(i + SHIFT) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0));
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    yield word ^ (word >>> 18);
  }
}

/** What Python's `random.Random(seed).randint(0, 2**31 - 1)` gives, call after call. */
export function* pythonRandom(seed: bigint): Generator<number, never> {
  for (const words = twisterWords(seed); ;) {
    const word = words.next().value;
    // Python draws 32 bits for this range, and tries again when they are too many.
    if (word >= 0) yield word;
  }
}
