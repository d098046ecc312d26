// A checkpoint with a .meta file as a model. It is a training graph, which does not say what its ends are.
import { NotFoundError } from '../../base/errors.js';
import { inputsOf } from '../../models/ends.js';
import type { Graph } from '../../runtime/graph.js';
import type { GraphTensor, Operation } from '../../runtime/operation.js';
import { Bundle } from '../bundles/bundle.js';
import { findPrefix } from '../bundles/prefixes.js';
import type { Folder } from '../folders/folder.js';
import type { Place } from '../folders/locate.js';
import { modelTensor, type ModelParts } from '../model/loaded-model.js';
import { upToDate } from '../readers/read-graph.js';
import { withInitializers } from './assets.js';
import { needed } from './inline.js';
import { META_GRAPH, readMessageFile, type MetaGraph } from './messages.js';
import { isVariableOp, restorePlan } from './restore.js';
import { withNewSession, withoutSavers } from './start.js';

/** Where a training graph takes its batches from. The user feeds these instead. */
const BATCH_SOURCE = /^(IteratorGetNext|QueueDequeue)/;
const TRAINING_OP =
  /^(Assign|(Resource)?(Sparse)?Apply|(Resource)?Scatter(Add|Sub|Update)|Assert$|NoOp$)|Summary/;
const TRAINING_SCOPE = /(^|\/)(gradients|AssignMovingAvg)(_\d+)?\//;

export function readMetaGraph(folder: Folder, name: string): MetaGraph {
  const metaGraph = readMessageFile(folder, name, META_GRAPH, 'a MetaGraph') as MetaGraph;
  return { ...metaGraph, graphDef: upToDate(metaGraph.graphDef ?? {}) };
}

/** A graph is often saved only with the first of many checkpoints. */
function metaFile(folder: Folder, prefix: string, given: string | undefined): string {
  const metas = folder.list().filter((other) => other.endsWith('.meta'));
  const name = [given, `${prefix}.meta`, metas.at(-1)].find(
    (other) => other?.endsWith('.meta') && folder.has(other),
  );
  if (name) return name;
  throw new NotFoundError(
    `the checkpoint has values but no graph to run, since '${prefix}.meta' is missing. tf.train.listVariables reads it, and tf.train.Checkpoint restores it into a model that you build`,
  );
}

/** Training graphs have many loose ends, such as unused states. One is dropped if another needs all its variables and more. */
function withMostWeights<T extends [Operation, unknown]>(ops: readonly Operation[], ends: T[]): T[] {
  const variables = new Map<Operation, bigint>();
  let next = 1n;
  for (const op of ops) {
    const own = isVariableOp(op.type) ? (next <<= 1n) : 0n;
    variables.set(
      op,
      op.inputs.reduce((bits, input) => bits | (variables.get(input.op) ?? 0n), own),
    );
  }
  const sets = ends.map(([op]) => variables.get(op) ?? 0n);
  return ends.filter(
    (_, i) => !sets.some((other) => other !== sets[i] && (other & (sets[i] ?? 0n)) === sets[i]),
  );
}

/**
 * The outputs are the last tensors of the forward pass that depend on both an input and a variable. If that is a loss,
 * which also takes labels, they are the last that do without those.
 */
function endsOf(graph: Graph): { inputs: GraphTensor[]; outputs: GraphTensor[] } {
  const ops = graph.getOperations();
  const sources = new Set([
    ...inputsOf(graph),
    ...ops.flatMap((op) => (BATCH_SOURCE.test(op.type) ? op.outputs : [])),
  ]);
  const forward = new Map<Operation, { fedBy: Set<GraphTensor>; isLearned: boolean }>();
  const factsOf = (tensor: GraphTensor) =>
    sources.has(tensor) ? { fedBy: new Set([tensor]), isLearned: false } : forward.get(tensor.op);
  const weighted = new Set<GraphTensor>();
  for (const op of ops) {
    const facts = op.inputs.filter((input) => input.op.type !== 'NextIteration').map(factsOf);
    if (TRAINING_OP.test(op.type) || TRAINING_SCOPE.test(op.name) || !facts.every((fact) => !!fact)) continue;
    const fedBy = new Set(facts.flatMap((fact) => [...fact.fedBy]));
    forward.set(op, { fedBy, isLearned: isVariableOp(op.type) || facts.some((fact) => fact.isLearned) });
    if (facts.some((fact) => fact.isLearned && !fact.fedBy.size))
      for (const source of fedBy) weighted.add(source);
  }
  // Labels never meet a weight. Nor may a switch such as a dropout rate, but that has no axes.
  const isLabel = (source: GraphTensor): boolean =>
    !weighted.has(source) && source.shape?.length !== 0 && !/keep|drop|train|phase/i.test(source.name);
  const candidates = [...forward].filter(([, { fedBy, isLearned }]) => isLearned && fedBy.size);
  const predicting = candidates.filter(([, { fedBy }]) => ![...fedBy].some(isLabel));
  const chosen = predicting.length ? predicting : candidates;
  const used = new Set(chosen.flatMap(([op]) => op.inputs.map((input) => input.op)));
  const unused = chosen.filter(
    ([op]) => !used.has(op) && !/^(Shape|Rank|Size|Switch|Exit|NextIteration)$/.test(op.type),
  );
  const last = withMostWeights(ops, unused);
  return {
    inputs: [...sources].filter((source) => !last.length || last.some(([, { fedBy }]) => fedBy.has(source))),
    outputs: last.flatMap(([op]) => op.outputs.slice(0, 1)),
  };
}

export function openCheckpoint(place: Place): ModelParts {
  const { folder, prefix } = findPrefix(place);
  const isLoneGraph =
    place.name?.endsWith('.meta') && !folder.has(`${prefix}.index`) && folder.list().length > 1;
  const bundle = new Bundle(folder, isLoneGraph ? findPrefix({ folder }).prefix : prefix);
  const metaGraph = readMetaGraph(folder, metaFile(folder, prefix, place.name));
  const plan = restorePlan(metaGraph);
  const { nodes, initializers } = withInitializers(metaGraph, plan, bundle);
  const graphDef = { ...metaGraph.graphDef, node: withoutSavers(nodes) };
  // A vocabulary that only training read is seldom published, and its table fails only if a run needs it.
  const fromConstants = initializers.filter(
    (name) => !needed(nodes, [name]).some(({ op }) => /TextFile|^(Init|Hash)\w*Table$/.test(op)),
  );
  const start = { graphDef, bundle, variables: plan.variables, assets: folder, initializers: fromConstants };
  return withNewSession(start, (session) => {
    const { inputs, outputs } = endsOf(session.graph);
    return {
      format: 'checkpoint',
      inputs: inputs.map((tensor) => modelTensor(tensor)),
      outputs: outputs.map((tensor) => modelTensor(tensor)),
      makeSession: () => session,
    };
  });
}
