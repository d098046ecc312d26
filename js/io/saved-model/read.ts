// A SavedModel's files: the graph that some tags choose, its variables and its assets.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError, NotFoundError } from '../../base/errors.js';
import { Bundle } from '../bundles/bundle.js';
import type { Folder } from '../folders/folder.js';
import { assetFiles, INIT_SIGNATURE } from '../meta-graph/assets.js';
import {
  readMessageFile,
  SAVED_MODEL,
  type MetaGraph,
  type SignatureDef,
  type TensorInfo,
} from '../meta-graph/messages.js';
import { restorePlan, type RestorePlan } from '../meta-graph/restore.js';
import { upToDate } from '../readers/read-graph.js';

export const VARIABLES_PREFIX = 'variables/variables';
export const DEFAULT_SIGNATURE = 'serving_default';

export type Tags = string | Iterable<string> | undefined;

export interface SavedModelFiles {
  metaGraph: MetaGraph;
  plan: RestorePlan;
  /** Undefined if it has no variables. */
  bundle: Bundle | undefined;
  assets: Folder;
}

function chooseGraph(graphs: MetaGraph[], tags: Tags): MetaGraph {
  const keyOf = (set: Iterable<string> = []): string => [...new Set(set)].sort().join();
  const keys = graphs.map((graph) => keyOf(graph.metaInfoDef?.tags));
  const wanted =
    tags === undefined ? undefined : keyOf(typeof tags === 'string' ? tags.split(',').filter(Boolean) : tags);
  // TensorFlow Hub's modules have no tags on the graph that is for inference.
  const usual = graphs.length === 1 ? keys[0] : ['serve', ''].find((key) => keys.includes(key));
  const chosen = graphs[keys.indexOf((wanted ?? usual) as string)];
  if (chosen) return chosen;
  if (!graphs.length) throw new InvalidArgumentError('it has no graph, so it is not a SavedModel');
  throw new NotFoundError(
    `it has no graph with the tags '${wanted ?? 'serve'}'. Choose from ${describe(keys)}`,
    {
      pythonClass: 'RuntimeError',
    },
  );
}

/** Files that were dropped one by one have lost their folders. */
function openVariables(folder: Folder, isNeeded: boolean): Bundle | undefined {
  const prefix = [VARIABLES_PREFIX, 'variables'].find((name) => folder.has(`${name}.index`));
  if (prefix) return new Bundle(folder, prefix);
  if (!isNeeded) return undefined;
  throw new NotFoundError(
    `'${VARIABLES_PREFIX}.index' is missing. A SavedModel's weights are in the folder 'variables': give the whole folder, or a zip of it`,
  );
}

/** Nothing throws Pending after this. */
export function readSavedModel(folder: Folder, name: string, tags: Tags): SavedModelFiles {
  const { metaGraphs = [] } = readMessageFile(folder, name, SAVED_MODEL, 'a SavedModel') as {
    metaGraphs?: MetaGraph[];
  };
  const chosen = chooseGraph(metaGraphs, tags);
  const metaGraph = { ...chosen, graphDef: upToDate(chosen.graphDef ?? {}) };
  const plan = restorePlan(metaGraph);
  const bundle = openVariables(folder, !!metaGraph.saverDef && plan.variables.size + plan.tables.size > 0);
  const names = assetFiles(metaGraph).map(({ filename = '' }) => filename);
  const isFlat =
    names.length > 0 && folder.list().includes(names[0] as string) && !folder.list().includes('assets/');
  const assets = isFlat ? folder : folder.folder('assets');
  assets.need(names);
  return { metaGraph, plan, bundle, assets };
}

export const signatureDefs = ({ signatureDef = {} }: MetaGraph): [string, SignatureDef][] =>
  Object.entries(signatureDef).filter(([key]) => key !== INIT_SIGNATURE && key !== '__saved_model_train_op');

/** By key, sorted. A sparse or ragged tensor gives one for each of its parts. */
export function plainTensors(
  infos: Record<string, TensorInfo> = {},
): [string, TensorInfo & { name: string }][] {
  return Object.keys(infos)
    .sort()
    .flatMap((key) => {
      const { name = '', cooSparse, compositeTensor, ...type } = infos[key] as TensorInfo;
      const parts = cooSparse
        ? Object.entries(cooSparse).map(
            ([part, tensor]) => [part.replace('TensorName', ''), { name: tensor }] as const,
          )
        : compositeTensor?.components?.map((part, i) => [i, part] as const);
      if (!parts) return [[key, { name, ...type }]];
      return plainTensors(Object.fromEntries(parts.map(([part, info]) => [`${key}/${part}`, info])));
    });
}

/** The checkpoint's key for each of a version 2 model's objects that has a value, found by the same attributes in both. */
export function savedAttributes({ metaGraph, bundle }: SavedModelFiles): Map<number, string | undefined> {
  const [objects = [], saved = []] = [metaGraph.objectGraphDef?.nodes, bundle?.objects()];
  const counterparts = new Map([[0, 0]]);
  for (const [id, savedId] of counterparts) {
    const savedChildren = new Map(
      saved[savedId]?.children?.map(({ localName, nodeId = 0 }) => [localName, nodeId]),
    );
    for (const { localName, nodeId = 0 } of objects[id]?.children ?? []) {
      const counterpart = savedChildren.get(localName);
      if (counterpart !== undefined && !counterparts.has(nodeId)) counterparts.set(nodeId, counterpart);
    }
  }
  // No attribute leads to an optimizer's slots, but they have the same numbers in both.
  return new Map(
    objects.map((_, id) => [id, saved[counterparts.get(id) ?? id]?.attributes?.[0]?.checkpointKey]),
  );
}
