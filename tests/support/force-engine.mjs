// Preloaded with --import, this hides features from the loader. ENGINE in the
// environment lists what to do without: `plain` has no relaxed SIMD, and `unshared` no shared memory.
const wanted = process.env.ENGINE ?? '';
if (wanted.includes('plain')) WebAssembly.validate = () => false;
if (wanted.includes('unshared')) delete globalThis.SharedArrayBuffer;
