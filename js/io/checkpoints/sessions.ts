// Checkpoints and MetaGraphs for version 1's graphs and sessions.
import { OpError } from '../../base/errors.js';
import { within } from '../../runtime/context.js';
import type { Graph } from '../../runtime/graph.js';
import { GraphTensor, type Operation } from '../../runtime/operation.js';
import type { Session } from '../../runtime/session.js';
import { GraphVariable } from '../../runtime/variable.js';
import { CHECKPOINT_PART } from '../bundles/messages.js';
import { findPrefix, openBundle } from '../bundles/prefixes.js';
import { confinedTo } from '../folders/confined.js';
import { unzipped, type Place } from '../folders/locate.js';
import type { NodeDef } from '../graph/graph-def.js';
import { importGraphDef, type InputMap } from '../graph/import-graph.js';
import { producerName } from '../graph/node-order.js';
import { writeBinary } from '../graph/write-binary.js';
import { withInitializers } from '../meta-graph/assets.js';
import { readMetaGraph } from '../meta-graph/checkpoint-model.js';
import {
  META_GRAPH,
  VARIABLE_DEF,
  type Collection,
  type MetaGraph,
  type SignatureDef,
  type VariableDef,
} from '../meta-graph/messages.js';
import { isVariableOp, restorePlan, restoreVariables, type Saved } from '../meta-graph/restore.js';
import { readBinary } from '../readers/binary.js';
import type { Tags } from '../saved-model/read.js';
import { saverNodes } from '../saved-model/serving-graph.js';
import { nameVariables } from '../tensors/checkpoint.js';
import type { Stored } from '../tensors/stored.js';
import { writeCheckpoint, type OwnCheckpoints } from './files.js';
import { savedModelAt } from './saved-models.js';

/** Each variable, and where a checkpoint has it. */
export type SavedVariables = [GraphVariable, Saved][];

const VARIABLE_COLLECTION = /variables$|^global_step$/;

const byName = (varList: unknown): SavedVariables =>
  Array.from(nameVariables(varList), ([key, variable]) => [variable as GraphVariable, { key }]);

/** Whether it is TensorFlow's kind of checkpoint, and not the one file that a Saver writes by default. */
export function isBundle(place: Place): boolean {
  const { folder, name } = place;
  if (name === undefined || CHECKPOINT_PART.test(name)) return true;
  // The list of a folder's checkpoints, or a zip archive.
  if (folder.has(name))
    return (
      String.fromCharCode(...folder.read(name, 0, 16)) === 'model_checkpoint' || unzipped(place) !== place
    );
  return ['.index', '.meta', '.data-00000-of-00001'].some((ending) => folder.has(name + ending));
}

/** Gives the names in the checkpoint that it did not use. */
export function restoreSession(
  session: Session,
  place: Place,
  varList: unknown,
  imported?: SavedVariables,
): string[] {
  const bundle = openBundle(place);
  const wanted = (imported ?? byName(varList)).map(([variable, saved]): [GraphTensor, Saved] => [
    session.graph.asGraphElement(variable) as GraphTensor,
    saved,
  ]);
  const used = new Set(restoreVariables(session, bundle, wanted, 'in use'));
  return bundle.names.filter((name) => !used.has(name));
}

function collectionOf(items: unknown[]): Collection | undefined {
  if (items.every((item) => item instanceof GraphVariable)) {
    const defs = items.map((variable) => ({
      variableName: variable.name,
      initializerName: variable.initializer.name,
      snapshotName: (within(variable.graph, () => variable.value()) as GraphTensor).name,
      isResource: variable.op.type === 'VarHandleOp',
      trainable: variable.trainable,
    }));
    return { bytesList: { value: defs.map((def) => writeBinary(def, VARIABLE_DEF)) } };
  }
  const isNodes = items.every((item) => 'graph' in Object(item));
  return isNodes ? { nodeList: { value: items.map((item) => (item as Operation).name) } } : undefined;
}

function metaGraphOf(graph: Graph, variables: SavedVariables): MetaGraph {
  const graphDef = graph.asGraphDef();
  const defs = new Map(graphDef.node?.map((def) => [def.name, def]));
  const scopes = new Set([...defs.keys()].map((name) => name.split('/')[0]));
  let scope = 'save';
  for (let n = 1; scopes.has(scope); n++) scope = `save_${n}`;
  const { nodes, saverDef } = saverNodes(
    scope,
    variables.map(([{ op }, { key }]) => [defs.get(op.name) as NodeDef, key]),
  );
  const collections = graph.getAllCollectionKeys().flatMap((key) => {
    const collection = graph.getCollection(key).length ? collectionOf(graph.getCollection(key)) : undefined;
    return collection ? [[key, collection] as const] : [];
  });
  return {
    graphDef: { ...graphDef, node: [...defs.values(), ...nodes] },
    saverDef,
    collectionDef: Object.fromEntries(collections),
  };
}

/** `values` are in the order of the variables. A graph that no file can hold is left out, with a warning. */
export function saveSession(
  graph: Graph,
  path: string,
  varList: unknown,
  values: Stored[],
  own: OwnCheckpoints,
): string {
  const variables = byName(varList);
  const meta: [string, Uint8Array][] = [];
  try {
    meta.push([`${path}.meta`, writeBinary({ ...metaGraphOf(graph, variables) }, META_GRAPH)]);
  } catch (error) {
    if (!(error instanceof OpError)) throw error;
    console.warn(`Saver.save: no .meta file is written: ${error.message}`);
  }
  return writeCheckpoint(
    path,
    variables.map(([, { key }], i) => [key, values[i] as Stored]),
    own,
    meta,
  );
}

interface Imported {
  element: (name: string) => GraphTensor | Operation;
  variables: SavedVariables;
}

/** Adds the nodes and the collections. */
function addMetaGraph(graph: Graph, metaGraph: MetaGraph, scope: string, inputMap: InputMap): Imported {
  const { graphDef = {}, collectionDef = {} } = metaGraph;
  const names = graphDef.node?.map(({ name }) => name) ?? [];
  const added = graph.asDefault(() => importGraphDef(graphDef, inputMap, names, scope)) as Operation[];
  const ops = new Map(names.map((name, i) => [name, added[i]]));
  const find = (name = ''): GraphTensor | Operation | undefined =>
    name.includes(':') ? ops.get(producerName(name))?.outputs[Number(name.split(':')[1])] : ops.get(name);
  const variables = new Map<string, GraphVariable>();
  const variableOf = ({
    variableName = '',
    initializerName,
    snapshotName,
    initialValueName,
    trainable = false,
  }: VariableDef): GraphVariable[] => {
    const ref = find(variableName);
    if (!(ref instanceof GraphTensor) || !isVariableOp(ref.op.type) || ref.op.unsupported !== null) return [];
    const [read = ref, initial = ref] = [snapshotName, initialValueName].map(find) as (
      GraphTensor | undefined
    )[];
    const initializer = (find(initializerName) ?? ref.op) as Operation;
    const variable =
      variables.get(variableName) ??
      new GraphVariable(initial, '', trainable, null, [ref, initializer, read]);
    variables.set(variableName, variable);
    return [variable];
  };
  // Old files tell which variables are trainable only by this collection.
  const keys = new Set(['trainable_variables', ...Object.keys(collectionDef)]);
  for (const key of keys) {
    const { nodeList, bytesList, int64List, floatList } = collectionDef[key] ?? {};
    const defs = VARIABLE_COLLECTION.test(key)
      ? (bytesList?.value ?? []).map((bytes) => readBinary(bytes, VARIABLE_DEF, 'a variable') as VariableDef)
      : [];
    const items = [
      ...defs.flatMap((def) => variableOf(key === 'trainable_variables' ? { ...def, trainable: true } : def)),
      ...(nodeList?.value ?? []).flatMap((name) => find(name) ?? []),
      ...(int64List?.value ?? floatList?.value ?? []),
    ];
    for (const item of items) graph.addToCollection(key, item);
  }
  const saved = [...restorePlan(metaGraph).variables].flatMap(([name, source]) =>
    variableOf({ variableName: `${name}:0` }).map((variable): SavedVariables[0] => [variable, source]),
  );
  return { element: (name) => graph.asGraphElement(find(name) ?? name), variables: saved };
}

export function importMetaGraph(
  graph: Graph,
  place: Place,
  scope: string,
  inputMap: InputMap,
): SavedVariables {
  const isFile = place.name !== undefined && place.folder.has(place.name) && unzipped(place) === place;
  const { folder, prefix } = isFile ? { ...place, prefix: '' } : findPrefix(place);
  return addMetaGraph(
    graph,
    readMetaGraph(folder, isFile ? (place.name ?? '') : `${prefix}.meta`),
    scope,
    inputMap,
  ).variables;
}

export function loadIntoSession(
  session: Session,
  place: Place,
  tags: Tags,
  scope: string,
): { signatureDef: Record<string, SignatureDef> } {
  const { metaGraph, plan, bundle, assets } = savedModelAt(place, tags);
  const { nodes, initializers } = withInitializers(metaGraph, plan, bundle);
  const { element, variables } = addMetaGraph(
    session.graph,
    { ...metaGraph, graphDef: { ...metaGraph.graphDef, node: nodes } },
    scope,
    {},
  );
  if (bundle)
    restoreVariables(
      session,
      bundle,
      variables.map(([{ ref }, saved]) => [ref, saved]),
      'new',
    );
  for (const name of initializers) confinedTo(assets, () => session.run(element(name)));
  return { signatureDef: metaGraph.signatureDef ?? {} };
}
