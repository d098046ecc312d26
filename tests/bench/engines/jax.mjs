import { claimCores, settings } from '../settings.mjs';

// jax-js has no thread setting: it starts a worker a core wherever this global exists, and TF.js defines it in Node.
if (settings.threads === 1) delete globalThis.Worker;
else claimCores(settings.threads);
const jax = await import('@jax-js/jax');
await jax.init('wasm');
jax.defaultDevice('wasm');

export function prepare(work, inputs) {
  const arrays = inputs.map(({ shape, data }) => jax.numpy.array(data, { shape }));
  const compiled = jax.jit((...operands) => work(jax, ...operands));
  // A call consumes its arguments, and computes nothing until its result is waited for.
  const call = () => compiled(...arrays.map((array) => array.ref));
  return {
    async repeat(count) {
      for (let i = 0; i < count; i++) (await call().blockUntilReady()).dispose();
    },
    result() {
      const y = call();
      return { shape: y.shape, data: y.dataSync() };
    },
    dispose: () => [compiled, ...arrays].forEach((owned) => owned.dispose()),
  };
}
