// What every host is asked to run, given `tf`. It leaves its answer in `outcome`.

// A product big enough for threads, a chain, which compiles a loop, and a file format, which loads on demand.
export const COMPUTE = `const product = tf.matmul(tf.ones([256, 512]), tf.ones([512, 256]));
  const sum = tf.reduceSum(tf.function((x) => x.add(x).sub(x))(product));
  const outcome = String(await tf.io.loadNpy(await tf.io.saveNpy(sum)).then((value) => tf.constant(value)));`;
export const EXPECTED = 'tf.Tensor(3.3554432e+07, shape=(), dtype=float32)';
