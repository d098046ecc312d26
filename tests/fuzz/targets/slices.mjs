// The subscripts of x.at().
import { computeBothWays } from '../expressions.mjs';
import { mutateText } from '../mutate.mjs';
import { records } from '../seeds.mjs';

const calls = records('recorded/slicing.jsonl').filter(({ call }) => call === '.at');
const WORDS = [
  ':',
  '::',
  ',',
  '...',
  '..., ',
  'None',
  'None,',
  'tf.newaxis',
  '-',
  '-1',
  '0',
  '0,',
  ':,',
  ' ',
];

export default async function (random) {
  const [{ shape }, ...subscripts] = random.pick(calls).args;
  const text = mutateText(random, subscripts.join(), WORDS);
  const sizes = random.oneIn(3) ? random.list(5, () => random.below(4)) : shape;
  computeBothWays(random, [sizes], ([x]) => x.at(text));
}
