// `tf.compat.v1.graphUtil`: cutting a GraphDef down to what some outputs need, and freezing its variables.
import { describe, nearest } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { keywords } from '../../tensor/keywords.js';
import type { Session } from '../../runtime/session.js';
import { borrow, upload } from '../../engine/transfer.js';
import { asGraphDef, checkNames } from './check.js';
import { constantDef } from './export-graph.js';
import { RESOURCE, type GraphDef, type NodeDef } from './graph-def.js';
import { nameOfNode, producerName } from './node-order.js';

function neededNodes(graphDef: GraphDef, names: readonly string[]): NodeDef[] {
  const nodes = asGraphDef(graphDef).node ?? [];
  checkNames('node names', names);
  const byName = new Map(nodes.map((def) => [nameOfNode(def), def]));
  const needed = new Set(names);
  for (const name of needed) {
    const def = byName.get(name);
    if (!def) {
      const suggestions = nearest(producerName(name), byName.keys());
      throw new InvalidArgumentError(`the GraphDef has no node named ${describe(name)}.`, {
        reason: 'unknown-name',
        suggestions,
      });
    }
    for (const input of def.input ?? []) needed.add(producerName(input));
  }
  return nodes.filter((def) => needed.has(def.name));
}

/**
 * A GraphDef with only the nodes that `destNodes` need.
 * @example
 * const graph = new tf.Graph();
 * graph.asDefault(() => [tf.constant(1, { name: 'kept' }), tf.constant(2)]);
 * tf.compat.v1.graphUtil.extractSubGraph(graph.asGraphDef(), ['kept']);
 */
export const extractSubGraph = keywords(
  'extractSubGraph(graphDef*, destNodes)',
  (graphDef: GraphDef, destNodes: readonly string[]): GraphDef => ({
    ...graphDef,
    node: neededNodes(graphDef, destNodes),
  }),
);

/** A node that took a variable, rewritten to take its value. Undefined if it stays as it is. */
function takingValue(def: NodeDef, type: number | undefined): NodeDef | undefined {
  const { op, attr = {} } = def;
  if (op === 'ReadVariableOp') return { ...def, op: 'Identity', attr: { T: { type } } };
  if (op === 'ResourceGather' && !attr.batch_dims?.i)
    return { ...def, op: 'Gather', attr: { Tparams: { type }, Tindices: attr.Tindices ?? {} } };
  if (op.startsWith('Ref') || attr.T?.type === RESOURCE)
    return { ...def, op: op.replace(/^Ref/, ''), attr: { ...attr, T: { type } } };
  if (!/^(Assign|Apply|Resource|Scatter[^N]|IsVariable|VarIs)/.test(op)) return undefined;
  throw new InvalidArgumentError(
    `convertVariablesToConstants: the outputs need '${def.name}', and ${op} cannot work on a constant. Choose other outputs, or list its variable in variableNamesBlacklist`,
  );
}

/**
 * Freezes a graph: it keeps what the outputs need, with each variable as a constant of its value in the session.
 * @example
 * const v1 = tf.compat.v1;
 * const graph = new tf.Graph();
 * const sess = new v1.Session({ graph });
 * graph.asDefault(() => tf.square(tf.Variable(1.5), { name: 'y' }));
 * sess.run(graph.asDefault(() => v1.globalVariablesInitializer()));
 * tf.io.encodeGraph(v1.graphUtil.convertVariablesToConstants(sess, graph.asGraphDef(), ['y']));
 */
export const convertVariablesToConstants = keywords(
  'convertVariablesToConstants(sess, inputGraphDef*, outputNodeNames, variableNamesWhitelist?, variableNamesBlacklist?)',
  (
    sess: Session,
    inputGraphDef: GraphDef,
    outputNodeNames: readonly string[],
    whitelist?: readonly string[],
    blacklist?: readonly string[],
  ): GraphDef => {
    const nodes = neededNodes(inputGraphDef, outputNodeNames);
    const names = nodes
      .filter(({ op }) => op === 'VariableV2' || op === 'VarHandleOp')
      .map(({ name }) => name)
      .filter((name) => (whitelist?.includes(name) ?? true) && !blacklist?.includes(name));
    const frozen = new Map<string, NodeDef>();
    // The dtype of each node that stood for a variable.
    const types = new Map<string, number | undefined>();
    sess.run(names.map((name) => `${name}:0`)).forEach(({ dtype, shape, data }, i) => {
      const def = borrow(upload(dtype, shape, data), (value) => constantDef(names[i] as string, value));
      frozen.set(def.name, def);
      types.set(def.name, def.attr?.dtype?.type);
    });
    const node = nodes.map((def) => {
      const source = def.input?.[0]?.replace(/:.*/, '') ?? '';
      const rewritten = types.has(source) ? takingValue(def, types.get(source)) : undefined;
      if (rewritten && /Switch|Enter|Identity/.test(def.op)) types.set(def.name, types.get(source));
      return frozen.get(def.name) ?? rewritten ?? def;
    });
    return { ...inputGraphDef, node };
  },
);
