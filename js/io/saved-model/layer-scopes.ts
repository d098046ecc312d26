// A version 2 model's layers, which are known only as the scopes of its nodes.
import type { Graph } from '../../runtime/graph.js';
import type { NodeDef } from '../graph/graph-def.js';
import { producerName } from '../graph/node-order.js';
import { dataInputs } from '../meta-graph/inline.js';
import { isVariableOp } from '../meta-graph/restore.js';

const NUMBERED = /_\d+$/;

/** Keras 3 exports each variable twice, and uses the second. */
const ownName = (variable: string): string => variable.replace(/(?<=\/.*)_1$/, '');

/**
 * Files keep all variables at the top, where they would bury the layers in a drawing. This gives the name that each has
 * inside the layer that first reads it.
 */
export function namesInLayers(nodes: readonly NodeDef[]): Map<string, string> {
  const taken = new Set(nodes.map(({ name }) => name));
  const variables = new Set(nodes.filter(({ op }) => isVariableOp(op)).map(({ name }) => name));
  const moved = new Map<string, string>();
  for (const reader of nodes) {
    const scopes = reader.name.split('/').slice(0, -1);
    for (const variable of scopes.length ? dataInputs(reader).map(producerName) : []) {
      if (!variables.delete(variable)) continue;
      const parts = ownName(variable).split('/');
      const owner = scopes.findLastIndex((scope) =>
        parts.slice(0, -1).some((part) => [scope, scope.replace(NUMBERED, '')].includes(part)),
      );
      const depth = owner > 0 ? owner + 1 : Math.min(scopes.length, 2);
      let name = [...scopes.slice(0, depth), parts.at(-1)].join('/');
      while (name !== variable && taken.has(name)) name += '_';
      taken.add(name);
      moved.set(variable, name);
    }
  }
  return moved;
}

/** Those that are renamed come last, so that importing puts each where it is first used. */
export const renamed = (nodes: readonly NodeDef[], names: ReadonlyMap<string, string>): NodeDef[] =>
  nodes
    .toSorted((a, b) => Number(names.has(a.name)) - Number(names.has(b.name)))
    .map((def) => ({
      ...def,
      name: names.get(def.name) ?? def.name,
      input: def.input?.map((input) => input.replace(/[^^:]+/, (name) => names.get(name) ?? name)),
    }));

/** The tensor of each variable that has moved, by the names that it had. */
export const variableAliases = (moved: ReadonlyMap<string, string>): [string, string][] =>
  [ownName, String].flatMap((spell) =>
    [...moved].flatMap(([old, name]) =>
      ['', ':0'].map((index): [string, string] => [spell(old) + index, `${name}:0`]),
    ),
  );

/** For each scope that exactly one computed tensor leaves, that tensor's name. */
function scopeOutputs(graph: Graph): Map<string, string> {
  const leaving = new Map<string, Set<string>>();
  for (const user of graph.getOperations()) {
    for (const { name, op } of user.inputs) {
      let end = isVariableOp(op.type) ? -1 : name.lastIndexOf('/');
      for (; end > 0 && !user.name.startsWith(name.slice(0, end + 1)); end = name.lastIndexOf('/', end - 1)) {
        const scope = name.slice(0, end);
        leaving.set(scope, (leaving.get(scope) ?? new Set<string>()).add(name));
      }
    }
  }
  return new Map(
    [...leaving].flatMap(([scope, names]) => (names.size === 1 ? [[scope, [...names].join()]] : [])),
  );
}

/** Each layer's output, by its scope and by its name. Keras 3 names a layer's scope with one more number than the layer. */
export function layerOutputs(graph: Graph, mayBeKeras3: boolean): Map<string, string> {
  const outputs = scopeOutputs(graph);
  const paths = [...outputs.keys()].map((scope) => scope.split('/'));
  const layers = paths.filter((path) => path.length === 2);
  const isKeras3 = mayBeKeras3 && layers.length > 0 && layers.every(([model = '']) => NUMBERED.test(model));
  const byName = new Map<string, string[][]>();
  for (const path of paths.sort((a, b) => a.length - b.length)) {
    const name = (path.at(-1) as string).replace(isKeras3 ? NUMBERED : '', '');
    byName.set(name, [...(byName.get(name) ?? []), path].slice(0, 2));
  }
  for (const [name, [path = [], rival]] of byName)
    if (rival?.length !== path.length) outputs.set(name, outputs.get(path.join('/')) as string);
  for (const { name } of graph.getOperations()) outputs.delete(name);
  return outputs;
}
