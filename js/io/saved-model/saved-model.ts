// A SavedModel as a model: one signature's inputs and outputs, in a graph whose calls have been opened.
import { describe, nearest } from '../../base/describe.js';
import { NotFoundError } from '../../base/errors.js';
import { inputsOf, outputsOf } from '../../models/ends.js';
import type { Graph } from '../../runtime/graph.js';
import type { Folder } from '../folders/folder.js';
import { dtypeOf, shapeOf } from '../graph/attr-values.js';
import { PRODUCER } from '../graph/export-graph.js';
import type { NodeDef } from '../graph/graph-def.js';
import { withInitializers } from '../meta-graph/assets.js';
import { inlineCalls, neededAndInlined } from '../meta-graph/inline.js';
import type { MetaGraph, SignatureDef, TensorInfo } from '../meta-graph/messages.js';
import { withNewSession, withoutSavers } from '../meta-graph/start.js';
import {
  modelTensor,
  type LoadOptions,
  type ModelParts,
  type ModelTensor,
  type Signature,
} from '../model/loaded-model.js';
import { layerOutputs, namesInLayers, renamed, variableAliases } from './layer-scopes.js';
import { DEFAULT_SIGNATURE, plainTensors, readSavedModel, signatureDefs } from './read.js';
import { withSignature } from './unsigned.js';

function chooseSignature(metaGraph: MetaGraph, wanted: string | undefined): SignatureDef | undefined {
  const defs = new Map(signatureDefs(metaGraph));
  const keys = [...defs.keys()].sort();
  const key = wanted ?? [DEFAULT_SIGNATURE, 'default', 'predict', ...keys].find((name) => defs.has(name));
  if (key === undefined && metaGraph.objectGraphDef)
    throw new NotFoundError('it has no signature. tf.savedModel.load gives its functions and variables');
  if (key === undefined || defs.has(key)) return defs.get(key ?? '');
  throw new NotFoundError(`it has no signature '${key}', but ${describe(keys)}.`, {
    suggestions: nearest(key, keys),
  });
}

/** As the file describes them. What it leaves out is taken from `graph`, if that is given. */
function endsOf(def: SignatureDef, graph?: Graph): Signature {
  const described = ([key, { name, dtype, tensorShape }]: [
    string,
    TensorInfo & { name: string },
  ]): ModelTensor => {
    const tensorName = name.includes(':') ? name : `${name}:0`;
    const tensor = graph?.getTensorByName(tensorName);
    const shape = (tensorShape && shapeOf(tensorShape)) ?? tensor?.shape ?? null;
    return { name: key, dtype: tensor?.dtype ?? dtypeOf(dtype), shape, tensorName };
  };
  return {
    inputs: plainTensors(def.inputs).map(described),
    outputs: plainTensors(def.outputs).map(described),
  };
}

/** Keras 3 gives several variables one shared name, which the exported graph does not mean to share. */
const unshared = (def: NodeDef): NodeDef =>
  def.op === 'VarHandleOp' ? { ...def, attr: { ...def.attr, shared_name: {} } } : def;

export function openSavedModel(folder: Folder, name: string, options: LoadOptions): ModelParts {
  const files = readSavedModel(folder, name, options.tags);
  const { plan, bundle, assets } = files;
  const metaGraph = signatureDefs(files.metaGraph).length ? files.metaGraph : withSignature(files);
  const signature = chooseSignature(metaGraph, options.signature);
  const { nodes, initializers } = withInitializers(metaGraph, plan, bundle);
  const objects = metaGraph.objectGraphDef?.nodes;
  // Each of version 2's signatures has its own copy of the model, so only one is opened.
  const roots = [signature?.inputs, signature?.outputs].flatMap((infos) =>
    plainTensors(infos).map(([, info]) => info.name),
  );
  const opened = objects
    ? neededAndInlined({ ...metaGraph.graphDef, node: nodes }, [...roots, ...initializers]).map(unshared)
    : inlineCalls({ ...metaGraph.graphDef, node: withoutSavers(nodes) });
  const moved = objects ? namesInLayers(opened) : new Map<string, string>();
  const variables = new Map([...plan.variables].map(([node, saved]) => [moved.get(node) ?? node, saved]));
  const graphDef = { ...metaGraph.graphDef, node: renamed(opened, moved) };
  return withNewSession({ graphDef, bundle, variables, assets, initializers }, (session) => {
    const { graph } = session;
    const isKeras2 = objects?.some(({ userObject }) => userObject?.identifier?.startsWith('_tf_keras'));
    let aliases: Map<string, string> | undefined;
    const ends = signature
      ? endsOf(signature, graph)
      : {
          inputs: inputsOf(graph).map((tensor) => modelTensor(tensor)),
          outputs: outputsOf(graph).map((tensor) => modelTensor(tensor)),
        };
    return {
      format: 'saved-model',
      ...ends,
      signatures: Object.fromEntries(
        signatureDefs(metaGraph).map(([key, def]) => [key, def === signature ? ends : endsOf(def)]),
      ),
      makeSession: () => session,
      aliases: () =>
        (aliases ??= new Map([
          ...layerOutputs(
            graph,
            !!objects && !isKeras2 && (metaGraph.graphDef?.versions?.producer ?? 0) > PRODUCER,
          ),
          ...variableAliases(moved),
        ])),
    };
  });
}
