// The same ops on other shapes, so that tuning serves the kernel and not the headline row.
import { add, matmul, sum, transpose, unary } from './operations.mjs';

const product = (m, k, n) => matmul(`${m}×${k}×${n}`, [m, k], [k, n]);

export default [
  product(16, 16, 16),
  product(64, 784, 128),
  product(500, 500, 500),
  product(3136, 32, 64),
  product(1, 512, 512),
  product(4, 1024, 1024),
  product(16, 1024, 1024),
  product(2048, 2048, 1),
  product(1000, 128, 10),
  product(1000, 1, 1000),
  matmul('784×64×128, A transposed', [64, 784], [64, 128], { transposeA: true }),
  matmul('1×1024×1024, B transposed', [1, 1024], [1024, 1024], { transposeB: true }),
  matmul('4096 × (4×4×4)', [4096, 4, 4], [4096, 4, 4]),
  unary('exp', 'Exp', [10007]),
  unary('tanh', 'Tanh', [10007]),
  sum([100000, 10], 0),
  sum([100000, 10], 1),
  sum([64, 128, 128], 1),
  transpose([1024, 1024], [1, 0]),
  transpose([8, 56, 56, 32], [0, 3, 1, 2]),
  add([1000, 1000], [1000, 1]),
  add([100000, 3], [3]),
];
