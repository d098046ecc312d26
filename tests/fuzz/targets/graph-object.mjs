// GraphDefs as a program may have edited them.
import * as tf from 'tensorscope';
import { exercise, graphFiles } from '../graphs.mjs';
import { attempt } from '../guard.mjs';
import { mutateTree } from '../mutate.mjs';

export default async function (random) {
  const file = random.pick(graphFiles);
  const graphDef = mutateTree(random, file.graphDef, {
    anyType: true,
    donor: random.pick(graphFiles).graphDef,
  });
  if (random.oneIn(8)) attempt(() => tf.io.encodeGraph(graphDef));
  if (random.oneIn(8))
    attempt(() => tf.compat.v1.graphUtil.extractSubGraph(graphDef, [random.pick(file.graphDef.node).name]));
  const graph = new tf.Graph();
  graph.asDefault(() => tf.importGraphDef(graphDef, { name: '' }));
  exercise(random, graph, file);
}
