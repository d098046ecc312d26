// The headline rows: one op each.
import { add, matmul, sum, transpose, unary } from './operations.mjs';

const square = [1000, 1000];

export default [
  { ...matmul('1024³', [1024, 1024], [1024, 1024]), flops: 2 * 1024 ** 3 },
  matmul('255×257×253', [255, 257], [257, 253]),
  matmul('384³, B transposed', [384, 384], [384, 384], { transposeB: true }),
  matmul('16 × (128×64×128)', [16, 128, 64], [16, 64, 128]),
  matmul('1×2048×2048', [1, 2048], [2048, 2048]),
  unary('exp', 'Exp', square),
  unary('tanh', 'Tanh', square),
  sum(square, 0),
  sum(square, 1),
  transpose(square, [1, 0]),
  add(square, [1000]),
  add([4], [4]),
];
