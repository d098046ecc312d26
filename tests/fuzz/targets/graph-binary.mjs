// .pb files: damaged bytes, and well-formed files of damaged graphs.
import * as tf from 'tensorscope';
import { exercise, graphFiles } from '../graphs.mjs';
import { mutateBytes, mutateTree } from '../mutate.mjs';

const files = graphFiles.filter(({ name }) => name.endsWith('.pb'));

export default async function (random) {
  const file = random.pick(files);
  const bytes = random.oneIn(2)
    ? mutateBytes(random, file.bytes)
    : tf.io.encodeGraph(mutateTree(random, file.graphDef, { donor: random.pick(files).graphDef }));
  exercise(random, await tf.io.loadGraph(bytes), file);
}
