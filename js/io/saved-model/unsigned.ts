// A version 2 model may have functions and no signature, as most of TensorFlow Hub's do. This makes one for it.
import { dtypeCode } from '../../base/dtypes.js';
import { shapeProto } from '../graph/attr-values.js';
import type { NodeDef } from '../graph/graph-def.js';
import type { MetaGraph, SavedTrace, SignatureDef } from '../meta-graph/messages.js';
import { DEFAULT_SIGNATURE, savedAttributes, type SavedModelFiles } from './read.js';
import { decodeStructure, leavesOf, specsOf } from './structures.js';

/** The trace of `__call__`, or else of the first function, in which no flag such as `training` is set. */
function inferenceTrace({ objectGraphDef }: MetaGraph): [name: string, trace: SavedTrace] | undefined {
  const { nodes = [], concreteFunctions = {} } = objectGraphDef ?? {};
  const children = nodes[0]?.children ?? [];
  return [...children.filter(({ localName }) => localName === '__call__'), ...children]
    .flatMap(({ nodeId = 0 }) => nodes[nodeId]?.function?.concreteFunctions ?? [])
    .map((name): [string, SavedTrace] => [name, concreteFunctions[name] ?? {}])
    .find(([, trace]) => !leavesOf(decodeStructure(trace.canonicalizedInputSignature)).includes(true));
}

/** The graph as it is, if no function will do. */
export function withSignature(files: SavedModelFiles): MetaGraph {
  const { metaGraph, plan } = files;
  const [name, trace] = inferenceTrace(metaGraph) ?? [];
  const nodesByKey = new Map([...plan.variables].map(([node, { key }]) => [key, node]));
  const keys = savedAttributes(files);
  const bound = (trace?.boundInputs ?? []).map(
    (id) => metaGraph.objectGraphDef?.nodes?.[id]?.constant?.operation ?? nodesByKey.get(keys.get(id) ?? ''),
  );
  if (!trace || !bound.every((input) => input !== undefined)) return metaGraph;
  const signature: Required<Pick<SignatureDef, 'inputs' | 'outputs'>> = { inputs: {}, outputs: {} };
  const placeholders = specsOf(decodeStructure(trace.canonicalizedInputSignature)).map((spec, i): NodeDef => {
    const key = spec.name && !(spec.name in signature.inputs) ? spec.name : `input_${i}`;
    const node = `${DEFAULT_SIGNATURE}_${key.replace(/\W/g, '_')}`;
    signature.inputs[key] = { name: `${node}:0` };
    return {
      name: node,
      op: 'Placeholder',
      attr: { dtype: { type: dtypeCode(spec.dtype) }, shape: { shape: shapeProto(spec.shape) } },
    };
  });
  const results = decodeStructure(trace.outputSignature);
  const specs = specsOf(results);
  const labels =
    results instanceof Map && results.size === specs.length ? ([...results.keys()] as string[]) : [];
  specs.forEach(
    (_, i) => (signature.outputs[labels[i] ?? `output_${i}`] = { name: `${DEFAULT_SIGNATURE}:${i}` }),
  );
  const input = [...placeholders.map((def) => def.name), ...bound];
  const call = {
    name: DEFAULT_SIGNATURE,
    op: 'StatefulPartitionedCall',
    input,
    attr: { f: { func: { name } } },
  };
  return {
    ...metaGraph,
    graphDef: { ...metaGraph.graphDef, node: [...(metaGraph.graphDef?.node ?? []), ...placeholders, call] },
    signatureDef: { ...metaGraph.signatureDef, [DEFAULT_SIGNATURE]: signature },
  };
}
