import * as tf from '@tensorflow/tfjs-core';
import '@tensorflow/tfjs-layers'; // the core's Node build registers no gradients, and this does
import { setThreadsCount } from '@tensorflow/tfjs-backend-wasm';

tf.enableProdMode();
setThreadsCount(1);
if (!(await tf.setBackend('wasm')) || !(await tf.env().getAsync('WASM_HAS_SIMD_SUPPORT'))) {
  throw new Error('TF.js did not start its WebAssembly SIMD backend');
}

// The inputs stay the same tensors, so the backend keeps the weights that it has packed.
export function prepare(work, inputs) {
  const tensors = inputs.map(({ shape, data }) => tf.tensor(data, shape));
  return {
    repeat(count) {
      for (let i = 0; i < count; i++) work(tf, ...tensors).dispose();
    },
    result() {
      const y = work(tf, ...tensors);
      const result = { shape: y.shape, data: y.dataSync().slice() };
      y.dispose();
      return result;
    },
    dispose: () => tf.dispose(tensors),
  };
}
