// It runs only in a page, where it chooses its build for relaxed SIMD.
import { Tensor, loadAndCompile, loadLiteRt } from '@litertjs/core';
import { peerFile } from '../settings.mjs';
import { feedOf } from './models.mjs';

await loadLiteRt(peerFile('@litertjs/core/wasm/').href);

export async function prepare(work, [input]) {
  const model = await loadAndCompile(work.model.href, { accelerator: 'wasm', cpuOptions: { numThreads: 1 } });
  const values = feedOf(input, work);
  async function run() {
    const x = new Tensor(values, input.shape);
    const [y] = await model.run(x);
    const data = y.toTypedArray();
    x.delete();
    y.delete();
    return data;
  }
  return {
    async repeat(count) {
      for (let i = 0; i < count; i++) await run();
    },
    async result() {
      const data = await run();
      return { shape: [data.length], data };
    },
    dispose: () => model.delete(),
  };
}
