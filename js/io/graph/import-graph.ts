import { convert } from '../../runtime/convert.js';
import { getDefaultGraph } from '../../runtime/default-graph.js';
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isMap } from '../../base/realms.js';
import type { Graph } from '../../runtime/graph.js';
import { keywords } from '../../tensor/keywords.js';
import { Operand, type TensorLike } from '../../tensor/operand.js';
import { Operation, type GraphTensor } from '../../runtime/operation.js';
import { asGraphDef, checkNames } from './check.js';
import type { GraphDef } from './graph-def.js';
import { FunctionLibrary } from './import-functions.js';
import { NodeImporter } from './import-nodes.js';
import { producerName } from './node-order.js';

/** What takes the place of some of a GraphDef's tensors, by their names. */
export type InputMap = Readonly<Record<string, TensorLike | Operation>> | Map<string, TensorLike | Operation>;

/** Adds the nodes under exactly the names that `rename` gives. */
export function importInto(
  graph: Graph,
  graphDef: GraphDef,
  rename: (name: string) => string,
  given = new Map<string, Operand | Operation>(),
): NodeImporter {
  const library = new FunctionLibrary(graphDef);
  try {
    const importer = new NodeImporter(graph, graphDef.node ?? [], library, given);
    importer.run(rename);
    return importer;
  } finally {
    library.release();
  }
}

/**
 * Adds a GraphDef's nodes to the default graph, under the prefix `name` (`import` unless given; '' for none).
 * It gives the tensors and ops that `returnElements` names.
 * @example
 * const source = new tf.Graph();
 * source.asDefault(() => tf.square(tf.compat.v1.placeholder(tf.float32, [], { name: 'x' }), { name: 'y' }));
 * new tf.Graph().asDefault(() =>
 *   tf.importGraphDef(source.asGraphDef(), { inputMap: { 'x:0': tf.constant(1.5) }, returnElements: ['y:0'] }),
 * );
 */
export const importGraphDef = keywords(
  'importGraphDef(graphDef*, inputMap*?, returnElements?, name?)',
  (
    graphDef: GraphDef,
    inputMap: InputMap = {},
    returnElements?: readonly string[],
    name: string = 'import',
  ): (GraphTensor | Operation)[] | null => {
    const graph = getDefaultGraph();
    const names = new Set(asGraphDef(graphDef).node?.map((node) => node.name));
    const entries = isMap(inputMap) ? [...inputMap] : Object.entries(inputMap);
    checkNames('returnElements', returnElements ?? []);
    for (const wanted of [...entries.map(([key]) => key), ...(returnElements ?? [])]) {
      if (typeof wanted !== 'string' || !names.has(producerName(wanted)))
        throw new InvalidArgumentError(`importGraphDef: ${describe(wanted)} is not in the GraphDef`);
    }
    const given = new Map<string, Operand | Operation>();
    for (const [key, value] of entries) {
      const element =
        value instanceof Operand || value instanceof Operation
          ? value
          : graph.asDefault(() => convert(value));
      given.set(/[:^]/.test(key) ? key : `${key}:0`, element);
    }
    return graph.nameScope(name || graph.getNameScope().replace(/.$/, '$&/'), (scope) => {
      const taken = new Set(graph.getOperations().map((op) => op.name));
      // A name that is taken gets a number, as a new op's would.
      const unique = (wanted: string): string => {
        let chosen = wanted;
        for (
          let n = 1;
          taken.has(chosen) || (chosen !== wanted && names.has(chosen.slice(scope.length)));
          n++
        )
          chosen = `${wanted}_${n}`;
        taken.add(chosen);
        return chosen;
      };
      const importer = importInto(graph, graphDef, (node) => unique(scope + node), given);
      for (const [key, value] of given) {
        const replaced = importer.operation(producerName(key)).outputs[Number(key.split(':')[1])];
        if (
          key.startsWith('^') ||
          (value instanceof Operand && [value.dtype, 'unknown'].includes(replaced?.dtype ?? ''))
        )
          continue;
        throw new InvalidArgumentError(
          `importGraphDef: the inputMap gives ${String(value)} for '${key}', which ${replaced ? `is ${replaced.dtype}` : 'does not exist'}`,
        );
      }
      return (
        returnElements?.map((wanted) =>
          wanted.includes(':') ? importer.tensor(wanted) : importer.operation(wanted),
        ) ?? null
      );
    });
  },
);
