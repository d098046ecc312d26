// An engine's module exports `prepare(work, inputs, row)`, where `work` is the row's entry under the engine's
// key. It gives:
//   repeat(count)  does the work `count` times, freeing each result; it may be async
//   result()       the work's result, as { shape, data }; it may be async
//   dispose()
// One that takes part in cold starts also exports `heapBytes()`.
// Modules load on demand, so that an engine left out of a run costs nothing.
export const engines = [
  { name: 'tensorscope', key: 'tensorscope', load: () => import('./tensorscope.mjs') },
  { name: 'TF.js', key: 'tfjs', load: () => import('./tfjs.mjs') },
  { name: 'ORT', key: 'onnx', load: () => import('./ort.mjs') },
  { name: 'jax-js', key: 'jax', load: () => import('./jax.mjs') },
  { name: 'LiteRT.js', key: 'litert', load: () => import('./litert.mjs') },
];
