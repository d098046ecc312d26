// .pbtxt files.
import * as tf from 'tensorscope';
import { exercise, graphFiles } from '../graphs.mjs';
import { mutateText } from '../mutate.mjs';

const files = graphFiles.filter(({ name }) => name.endsWith('.pbtxt'));
const WORDS = [
  ...'{}<>[]:;,"#\n',
  'node {',
  'attr { key: "T" }',
  'list {',
  'func {',
  'dim {}',
  '\\x',
  '-inf',
  'a{',
];

export default async function (random) {
  const file = random.pick(files);
  const text = mutateText(random, String(file.bytes), WORDS);
  exercise(random, await tf.io.loadGraph(Buffer.from(text)), file);
}
