// Names of ops, scopes and variables, and finding things by them.
import assert from 'node:assert/strict';
import * as tf from 'tensorscope';
import { attempt } from '../guard.mjs';
import { mutateText } from '../mutate.mjs';

const v1 = tf.compat.v1;
const NAMES = ['c', 'C', 'c_1', 'outer/', 'outer/c', 'outer/c:0', 'c:0', 'c:1', '^c', 'w', 'w/read:0', ''];
const WORDS = ['/', '//', ':', ':0', '_1', '_', '^', '.', '-', '>', 'c', 'outer'];

export default async function (random) {
  const name = () => (random.oneIn(3) ? random.pick(NAMES) : mutateText(random, random.pick(NAMES), WORDS));
  const graph = new tf.Graph();
  const session = new v1.Session({ graph });
  const steps = [
    () => tf.constant(1, { name: name() }),
    () => tf.add(1, 2, { name: name() }),
    () => tf.Variable(1, { name: name() }),
    () => v1.getVariable(name(), [1]),
    () => v1.nameScope(name(), takeSteps),
    () => tf.nameScope(name(), takeSteps),
    () => v1.variableScope(name(), { reuse: random.oneIn(3) }, takeSteps),
    () => graph.getOperationByName(name()),
    () => graph.getTensorByName(name()),
    () => graph.asGraphElement(name()),
    () => v1.globalVariables(name()),
    () => session.run(name(), { feedDict: random.list(1, () => [name(), 1]) }),
  ];
  const takeSteps = () => random.list(4, () => attempt(random.pick(steps)));
  try {
    graph.asDefault(() => {
      for (const known of ['c', 'outer/c']) tf.constant(1, { name: known });
      takeSteps();
      assert.equal(graph.getNameScope(), '');
    });
    for (const op of graph.getOperations())
      assert.equal(
        attempt(() => graph.getOperationByName(op.name)),
        op,
      );
    graph.asGraphElement(name());
  } finally {
    session.close();
    graph.dispose();
  }
}
