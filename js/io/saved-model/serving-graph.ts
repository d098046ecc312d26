// The top-level graph of a SavedModel that is being written. Servers and version 1 run this, and ignore the objects.
import { dtypeCode } from '../../base/dtypes.js';
import { encodeText } from '../../engine/stage.js';
import type { Operand } from '../../tensor/operand.js';
import { shapeProto } from '../graph/attr-values.js';
import { RESOURCE, type AttrValue, type NodeDef } from '../graph/graph-def.js';
import { constantNode, textNode } from '../meta-graph/assets.js';
import type { MetaGraph, SignatureDef, TensorInfo } from '../meta-graph/messages.js';

type Typed = Pick<Operand, 'dtype' | 'shape'>;

/** SaverDef's number for the format with .index and .data files. */
const BUNDLE_FORMAT = 2;

const typeAttrs = ({ dtype, shape }: Typed) => ({
  dtype: { type: dtypeCode(dtype) },
  shape: { shape: shapeProto(shape) },
});
const typeList = (type: number[]): AttrValue => ({ list: { type } });
const infoOf = (name: string, { dtype, shape }: Typed): TensorInfo => ({
  name,
  dtype: dtypeCode(dtype),
  tensorShape: shapeProto(shape),
});

/** The nodes that save and restore variables, as TensorFlow's Saver has them, given each one's node and key. */
export function saverNodes(
  scope: string,
  variables: readonly (readonly [node: NodeDef, key: string])[],
): { nodes: NodeDef[]; saverDef: MetaGraph['saverDef'] } {
  const [path, names, slices] = ['Const', 'tensor_names', 'shape_and_slices'].map(
    (name) => `${scope}/${name}`,
  ) as [string, string, string];
  const texts = (name: string, items: string[]): NodeDef =>
    constantNode(name, { dtype: 'string', shape: [items.length], raw: items.map(encodeText) });
  const dtypes = typeList(variables.map(([{ attr }]) => attr?.dtype?.type ?? 0));
  const access = (step: string, ops: [resource: string, reference: string], more: (i: number) => string[]) =>
    variables.map(([{ name, op, attr }], i): NodeDef => {
      const isResource = op === 'VarHandleOp';
      return {
        name: `${scope}/${step}_${i}`,
        op: ops[isResource ? 0 : 1],
        input: [name, ...more(i)],
        attr: { [isResource ? 'dtype' : 'T']: attr?.dtype ?? {} },
      };
    });
  const reads = access('read', ['ReadVariableOp', 'Identity'], () => []);
  const assignments = access('assign', ['AssignVariableOp', 'Assign'], (i) => [`${scope}/RestoreV2:${i}`]);
  const nodes = [
    textNode(path, 'model'),
    texts(
      names,
      variables.map(([, key]) => key),
    ),
    texts(
      slices,
      variables.map(() => ''),
    ),
    ...reads,
    {
      name: `${scope}/SaveV2`,
      op: 'SaveV2',
      input: [path, names, slices, ...reads.map(({ name }) => name)],
      attr: { dtypes },
    },
    {
      name: `${scope}/saved`,
      op: 'Identity',
      input: [path, `^${scope}/SaveV2`],
      attr: { T: { type: dtypeCode('string') } },
    },
    { name: `${scope}/RestoreV2`, op: 'RestoreV2', input: [path, names, slices], attr: { dtypes } },
    ...assignments,
    { name: `${scope}/restore_all`, op: 'NoOp', input: assignments.map(({ name }) => `^${name}`) },
  ];
  const saverDef = {
    filenameTensorName: `${path}:0`,
    saveTensorName: `${scope}/saved:0`,
    restoreOpName: `${scope}/restore_all`,
    versionNumber: BUNDLE_FORMAT,
  };
  return { nodes, saverDef };
}

export class ServingGraph {
  readonly nodes: NodeDef[] = [];
  readonly #taken = new Set(['save']);

  /** Gives the node, under a valid name that no other has. */
  add(def: NodeDef): NodeDef {
    const wanted =
      def.name
        .replace(/:0$/, '')
        .replace(/[^\w./-]/g, '_')
        .replace(/^[^a-z\d]+|^save\//i, '') || def.op;
    let name = wanted;
    for (let n = 1; this.#taken.has(name); n++) name = `${wanted}_${n}`;
    this.#taken.add(name);
    const added = { ...def, name };
    this.nodes.push(added);
    return added;
  }

  addVariable(name: string, variable: Typed): NodeDef {
    const def = this.add({ name, op: 'VarHandleOp' });
    return Object.assign(def, { attr: { ...typeAttrs(variable), shared_name: { s: encodeText(def.name) } } });
  }

  /** A call of the function on new placeholders, and then on the nodes that it has captured. */
  addSignature(
    key: string,
    name: string,
    inputs: [string, Typed][],
    captured: NodeDef[],
    outputs: [string, Typed][],
  ): SignatureDef {
    const placeholders = inputs.map(([label, input]) =>
      this.add({ name: `${key}_${label}`, op: 'Placeholder', attr: typeAttrs(input) }),
    );
    const args = [...placeholders, ...captured];
    const attr = {
      f: { func: { name } },
      Tin: typeList(args.map((def) => (def.op === 'VarHandleOp' ? RESOURCE : (def.attr?.dtype?.type ?? 0)))),
      Tout: typeList(outputs.map(([, { dtype }]) => dtypeCode(dtype))),
    };
    const op = 'StatefulPartitionedCall';
    const call = this.add({ name: op, op, input: args.map((def) => def.name), attr });
    return {
      inputs: Object.fromEntries(
        inputs.map(([label, input], i) => [label, infoOf(`${placeholders[i]?.name}:0`, input)]),
      ),
      outputs: Object.fromEntries(
        outputs.map(([label, output], i) => [label, infoOf(`${call.name}:${i}`, output)]),
      ),
      methodName: 'tensorflow/serving/predict',
    };
  }
}
