// Equations, with operands that fit them or nearly do.
import * as tf from 'tensorscope';
import { computeBothWays } from '../expressions.mjs';
import { mutateText } from '../mutate.mjs';
import { records } from '../seeds.mjs';

const calls = records('recorded/linalg.jsonl').filter(({ call }) => call === 'einsum');
const WORDS = [...'ijkbaZ, ', '...', '->', 'ii', ',ij', 'abcdefghlmnopqrstu'];

export default async function (random) {
  const equation = mutateText(random, random.pick(calls).args[0], WORDS);
  const sizes = new Map();
  const sizeOf = (label) => {
    if (!sizes.has(label) || random.oneIn(30)) sizes.set(label, sizes.size > 6 ? 1 : random.below(4));
    return sizes.get(label);
  };
  const axesOf = (label) => (label === '...' ? random.list(2, () => sizeOf(label)) : sizeOf(label));
  const terms = equation.split('->')[0].split(',').slice(0, 40);
  const shapes = terms.map((term) =>
    (term.match(/\.\.\.|\w/g) ?? []).slice(0, 8).flatMap(axesOf).slice(0, 8),
  );
  computeBothWays(random, shapes, (inputs) => tf.einsum(equation, ...inputs));
}
