// From a MetaGraph's nodes to a session that is ready to run.
import { prefixErrors } from '../../base/blame.js';
import type { Graph } from '../../runtime/graph.js';
import type { GraphTensor } from '../../runtime/operation.js';
import type { Session } from '../../runtime/session.js';
import type { Bundle } from '../bundles/bundle.js';
import { ModelSession } from '../folders/confined.js';
import type { Folder } from '../folders/folder.js';
import type { GraphDef, NodeDef } from '../graph/graph-def.js';
import { producerName } from '../graph/node-order.js';
import { newGraph } from '../readers/read-graph.js';
import { isVariableOp, restoreVariables, type Saved } from './restore.js';

/** The nodes without those that match, and without all that depend on them. */
export function without(nodes: readonly NodeDef[], matches: (def: NodeDef) => boolean): NodeDef[] {
  const users = new Map(nodes.map(({ name }) => [name, [] as string[]]));
  for (const { name, input = [] } of nodes)
    for (const used of input) users.get(producerName(used))?.push(name);
  const dropped = new Set(nodes.filter(matches).map(({ name }) => name));
  for (const name of dropped) for (const user of users.get(name) ?? []) dropped.add(user);
  return nodes.filter(({ name }) => !dropped.has(name));
}

/** Each Saver has a scope of its own. Its ops cannot run here, and would clutter the graph. */
export function withoutSavers(nodes: readonly NodeDef[]): NodeDef[] {
  const restoring = nodes.filter(({ op }) => /^Restore(V2|Slice)?$/.test(op));
  const scopes = new Set(restoring.map(({ name }) => /^(.*\/)?save(_\d+)?\//.exec(name)?.[0]));
  return without(nodes, ({ name }) => [...scopes].some((scope) => scope && name.startsWith(scope)));
}

/** The variables among the graph's nodes that have a saved value. */
export const savedVariables = (graph: Graph, saved: ReadonlyMap<string, Saved>): [GraphTensor, Saved][] =>
  graph.getOperations().flatMap(({ name, type, unsupported, outputs: [variable] }) => {
    const source = saved.get(name);
    return source && variable && isVariableOp(type) && unsupported === null ? [[variable, source]] : [];
  });

export interface Start {
  graphDef: GraphDef;
  bundle: Bundle | undefined;
  variables: ReadonlyMap<string, Saved>;
  assets: Folder;
  initializers: readonly string[];
}

/** Gives the session to `use`, and frees it if that fails. */
export function withNewSession<R>(
  { graphDef, bundle, variables, assets, initializers }: Start,
  use: (session: Session) => R,
): R {
  const graph = newGraph(graphDef);
  const session: Session = new ModelSession(graph, assets);
  try {
    if (bundle) restoreVariables(session, bundle, savedVariables(graph, variables), 'new');
    bundle?.verify();
    for (const name of initializers) prefixErrors('its tables cannot be filled', () => session.run(name));
    return use(session);
  } catch (error) {
    session.close();
    graph.dispose();
    throw error;
  }
}
