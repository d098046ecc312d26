// Loops that touch only registers: the most arithmetic that 128-bit vectors can do on this core and engine.
// Each does as many operations as its row's `flops`.
const [V128, I32, GET, SET, TEE] = [0x7b, 0x7f, 0x20, 0x21, 0x22];
const [SPLAT, ADD, MUL, MADD] = [[0x13], [0xe4, 1], [0xe6, 1], [0x85, 2]].map((code) => [0xfd, ...code]);
const [COUNT, SEED, X] = [0, 1, 2]; // locals; the running values follow
const sized = (bytes) => [(bytes.length % 128) + 128, bytes.length >> 7, ...bytes];

/** `(count, seed) => number`, which does `step` to each of `chains` independent values `count` times. */
function assemble(chains, step) {
  const each = (code) => Array.from({ length: chains }, (_, i) => code(X + 1 + i)).flat();
  // prettier-ignore
  const body = [
    1, chains + 1, V128, GET, SEED, ...SPLAT, SET, X,
    ...each((at) => [GET, at - 1, GET, X, ...ADD, SET, at]), // unequal, or the compiler would merge them
    0x03, 0x40, ...each((at) => [...step(at), SET, at]), // loop
    GET, COUNT, 0x41, 1, 0x6b, TEE, COUNT, 0x0d, 0, 0x0b, // until --count is 0
    GET, X, ...each((at) => [GET, at, ...ADD]), 0xfd, 0x1f, 0, 0x0b, // a lane of their sum
  ];
  // prettier-ignore
  return Uint8Array.from([
    0, 97, 115, 109, 1, 0, 0, 0, 1, ...sized([1, 0x60, 2, I32, 0x7d, 1, 0x7d]), 3, ...sized([1, 0]),
    7, ...sized([1, 1, 102, 0, 0]), 10, ...sized([1, ...sized(body)]),
  ]);
}

const loops = [
  { flops: 14 * 4, bytes: assemble(14, (at) => [GET, at, GET, X, ...(at % 2 ? ADD : MUL)]) },
  { flops: 12 * 8, bytes: assemble(12, (at) => [GET, X, GET, X, GET, at, ...MADD]) },
];

/** The engines, of those two, that this host takes. */
export const peaks = loops
  .filter(({ bytes }) => WebAssembly.validate(bytes))
  .map(({ flops, bytes }, i) => ({
    name: i ? 'fused loop' : 'unfused loop',
    key: 'flops',
    load: async () => {
      const { f } = (await WebAssembly.instantiate(bytes)).instance.exports;
      const prepare = (total) => ({
        repeat(count) {
          for (let i = 0; i < 16 * count; i++) f(total / flops / 16, 1);
        },
        dispose() {},
      });
      return { prepare };
    },
  }));
