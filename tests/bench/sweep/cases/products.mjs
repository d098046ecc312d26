// One operand has `n` elements and the other sizes stay, so that the work grows as `n` does.
import { real } from '../inputs.mjs';
import { rows } from './row.mjs';

const batches = (size) => (n) => Array(2).fill(real([n / size ** 2, size, size]));
const einsum = (equation, shapes) =>
  rows('Einsum', equation, (n) => [shapes(n).map((shape) => real(shape))], { attrs: { equation } });

export default [
  rows('MatMul', '', (n) => [real([n / 100, 100]), real([100, 100])]),
  rows('MatMul', 'B transposed', (n) => [real([n / 100, 100]), real([100, 100])], {
    attrs: { transposeB: true },
  }),
  rows('MatMul', 'a vector', (n) => [real([n / 1000, 1000]), real([1000, 1])]),
  rows('MatMul', 'a row', (n) => [real([1, 1000]), real([1000, n / 1000])]),
  rows('MatMul', 'rows of 4', (n) => [real([n / 4, 4]), real([4, 4])]),
  rows('_FusedMatMul', '', (n) => [real([n / 100, 100]), real([100, 100]), [real([100])]], {
    attrs: { fusedOps: ['BiasAdd', 'Relu'] },
  }),
  rows('BatchMatMul BatchMatMulV2', '50×50', batches(50)),
  rows('BatchMatMulV2', '4×4', batches(4)),
  rows('BatchMatMulV3', '50×50', batches(50), { attrs: (_, Tout) => ({ Tout }) }),
  einsum('bij,jk->bik', (n) => [
    [n / 1000, 10, 100],
    [100, 100],
  ]),
  einsum('bqhd,bkhd->bhqk', (n) => Array(2).fill([n / 5000, 50, 4, 25])),
  einsum('ij,ij->i', (n) => Array(2).fill([n / 10, 10])),
];
