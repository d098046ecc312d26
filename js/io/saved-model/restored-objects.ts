// `tf.savedModel.load`: a SavedModel's objects, with eager variables.
import { InvalidArgumentError, NotFoundError, UnimplementedError } from '../../base/errors.js';
import { Spec } from '../../control/tensor-spec.js';
import { camelCase } from '../../keras/base/names.js';
import { Module } from '../../keras/base/module.js';
import { TableHandle } from '../../ops/text/table-handle.js';
import { EagerVariable } from '../../runtime/variable.js';
import type { Operand, Tensor } from '../../tensor/operand.js';
import { eagerly } from '../common/snapshot.js';
import { dtypeOf, shapeOf } from '../graph/attr-values.js';
import type { NodeDef, TensorShapeProto } from '../graph/graph-def.js';
import { assetFiles, textNode, withInitializers } from '../meta-graph/assets.js';
import { VARIABLE_DEF, type SavedObject, type VariableDef } from '../meta-graph/messages.js';
import { readSaved, type Saved } from '../meta-graph/restore.js';
import { readBinary } from '../readers/binary.js';
import { withTensors } from '../tensors/stored.js';
import { plainTensors, savedAttributes, signatureDefs, type SavedModelFiles } from './read.js';
import {
  byName,
  callable,
  parametersOf,
  restoredFunction,
  restoredSignature,
  type RestoredFunction,
  type RestoredSignature,
  type RestoredTrace,
} from './restored-functions.js';
import { decodeStructure, specsOf } from './structures.js';

/** It has the attributes that the saved object had, and can be called if that could. */
export interface RestoredModel extends Module {
  (...args: unknown[]): Tensor;
  signatures: Record<string, RestoredSignature>;
  [attribute: string]: unknown;
}

class Restored extends Module {}

class RestoredCallable extends Module {
  call(...args: unknown[]): unknown {
    return (this as unknown as { __call__: RestoredFunction }).__call__(...args);
  }
}

/** Python's name, and JavaScript's for the same. They may hide a Module's own, such as `variables`. */
function attach(owner: object, name: string, value: unknown): void {
  if (Array.isArray(owner)) {
    if (/^\d{1,6}$/.test(name)) owner[Number(name)] = value;
    return;
  }
  const alias = owner instanceof Module && !name.startsWith('_') ? camelCase(name) : name;
  for (const key of [alias, name])
    Reflect.defineProperty(owner, key, {
      value,
      writable: true,
      configurable: true,
      enumerable: key === name,
    });
}

function newVariable(
  { bundle }: SavedModelFiles,
  saved: Saved,
  name: string,
  trainable: boolean,
  shape?: TensorShapeProto,
): EagerVariable {
  if (!bundle)
    throw new NotFoundError(`the variable '${name}' has no value: the folder 'variables' is missing`);
  return withTensors(
    [readSaved(bundle, saved)],
    ([value]) => new EagerVariable(value as Tensor, `${name}:0`, trainable, shape && shapeOf(shape)),
  );
}

const newTable = ({ attr }: NodeDef): TableHandle =>
  eagerly(() => {
    const table = new TableHandle(dtypeOf(attr?.key_dtype?.type), dtypeOf(attr?.value_dtype?.type));
    // Functions share a table only once it has been opened eagerly.
    table.open();
    return table;
  });

/** Version 1 has no objects: only signatures, which are parts of its one graph. */
function restoreGraph(files: SavedModelFiles): object {
  const { metaGraph, plan, bundle, assets } = files;
  const { nodes, initializers } = withInitializers(metaGraph, plan, bundle);
  const trainable = (metaGraph.collectionDef?.trainable_variables?.bytesList?.value ?? []).map(
    (bytes) => (readBinary(bytes, VARIABLE_DEF, 'a variable') as VariableDef).variableName,
  );
  const variables = new Map(
    [...plan.variables].map(([name, saved]) => [
      name,
      newVariable(files, saved, name, trainable.includes(`${name}:0`)),
    ]),
  );
  const resources = new Map<string, () => Operand>(
    [...variables].map(([name, variable]) => [name, () => variable]),
  );
  for (const def of nodes) {
    const table = def.op === 'HashTableV2' && newTable(def);
    if (table) resources.set(def.name, () => table.open());
    // Such a variable is not saved, and gets its value from the initializer: an asset's path, for one.
    const isLocal =
      def.op === 'VariableV2' && !variables.has(def.name) && dtypeOf(def.attr?.dtype?.type) === 'string';
    const local =
      isLocal &&
      withTensors(
        [{ dtype: 'string', shape: [], raw: [new Uint8Array()] }],
        ([value]) => new EagerVariable(value as Tensor, `${def.name}:0`, false),
      );
    if (local) resources.set(def.name, () => local);
  }
  const whole = {
    graphDef: { ...metaGraph.graphDef, node: nodes },
    inputs: [],
    outputs: [],
    targets: [],
    resources,
  };
  for (const name of initializers) eagerly(() => callable(() => ({ ...whole, targets: [name] }), assets)([]));
  const signatures = signatureDefs(metaGraph).map(([key, def]) => {
    const [inputs = [], outputs = []] = [def.inputs, def.outputs].map((infos) =>
      plainTensors(infos).map(([label, { name, dtype, tensorShape }]) => {
        const spec = new Spec(tensorShape ? shapeOf(tensorShape) : null, dtypeOf(dtype), label);
        return { label, name: name.includes(':') ? name : `${name}:0`, spec };
      }),
    );
    const subgraph = {
      ...whole,
      inputs: inputs.map(({ name, spec }) => [name, spec] as const),
      outputs: outputs.map(({ name }) => name),
    };
    const specs = (ends: typeof inputs) => new Map(ends.map(({ label, spec }) => [label, spec]));
    return [
      key,
      restoredSignature(key, {
        parameters: specs(inputs),
        results: specs(outputs),
        call: callable(() => subgraph, assets),
      }),
    ] as const;
  });
  const root = new Restored();
  attach(root, 'signatures', Object.fromEntries(signatures));
  attach(root, 'variables', [...variables.values()]);
  return root;
}

class ObjectRestorer {
  readonly #saved: SavedObject[];
  readonly #objects: unknown[];

  constructor(private readonly files: SavedModelFiles) {
    this.#saved = files.metaGraph.objectGraphDef?.nodes ?? [];
    const attributes = savedAttributes(files);
    this.#objects = this.#saved.map((saved, id) => this.#make(saved, attributes.get(id)));
  }

  /** Gives the root. */
  restore(): unknown {
    this.#saved.forEach(({ children = [] }, id) => {
      const owner = this.#objects[id];
      if (Object(owner) !== owner || owner instanceof EagerVariable || owner instanceof TableHandle) return;
      for (const { localName = '', nodeId = 0 } of children)
        attach(owner as object, localName, this.#objects[nodeId]);
    });
    for (const [id, saved] of this.#saved.entries()) {
      const initialize =
        this.#objects[id] instanceof TableHandle && this.#objects[this.#child(saved, '_initialize')];
      if (typeof initialize === 'function') eagerly(initialize as RestoredFunction);
    }
    return this.#objects[0];
  }

  #child({ children }: SavedObject, name: string): number {
    const child = children?.find(({ localName }) => localName === name);
    return child ? (child.nodeId ?? 0) : -1;
  }

  #make(saved: SavedObject, key: string | undefined): unknown {
    const { variable, function: func, bareConcreteFunction: bare, asset, userObject } = saved;
    if (variable)
      return (
        key &&
        newVariable(this.files, { key }, variable.name ?? 'Variable', !!variable.trainable, variable.shape)
      );
    if (saved.resource) return this.#table(saved, key);
    if (asset)
      return { assetPath: this.files.assets.locate(this.#assetName(saved)) ?? this.#assetName(saved) };
    if (func) {
      const parameters = parametersOf(func.functionSpec);
      const traces = (func.concreteFunctions ?? []).map((name) => this.#trace(name, parameters.names));
      return restoredFunction('the restored function', traces, parameters);
    }
    if (bare) {
      const trace = this.#trace(bare.concreteFunctionName ?? '', []);
      const parameters = new Map(byName(specsOf(trace.parameters), bare.argumentKeywords ?? []));
      return restoredSignature('the signature', { ...trace, parameters });
    }
    if (/^trackable_(list|tuple)_wrapper$/.test(userObject?.identifier ?? '')) return [];
    if (/^(trackable_dict_wrapper|signature_map)$/.test(userObject?.identifier ?? '')) return {};
    return userObject && (this.#child(saved, '__call__') < 0 ? new Restored() : new RestoredCallable());
  }

  #assetName({ asset }: SavedObject): string {
    return assetFiles(this.files.metaGraph)[asset?.assetFileDefIndex ?? 0]?.filename ?? '';
  }

  /** Undefined for a resource of another kind. A mutable table's content is in the checkpoint. */
  #table(saved: SavedObject, key: string | undefined): TableHandle | undefined {
    const { metaGraph, bundle } = this.files;
    const creator = this.#saved[this.#child(saved, '_create_resource')]?.function?.concreteFunctions?.[0];
    const body = metaGraph.graphDef?.library?.function?.find(({ signature }) => signature?.name === creator);
    const def = body?.nodeDef?.find(({ op }) => op === 'HashTableV2');
    const table = def && newTable(def);
    const prefix = key?.replace(/-(keys|values)$/, '');
    if (table && prefix && bundle?.has(`${prefix}-keys`)) {
      const columns = ['keys', 'values'].map((part) => bundle.read(`${prefix}-${part}`));
      withTensors(columns, ([keys, values]) => table.fill(keys as Tensor, values as Tensor));
    }
    return table;
  }

  #trace(name: string, names: readonly string[]): RestoredTrace {
    const { graphDef = {}, objectGraphDef } = this.files.metaGraph;
    const {
      boundInputs = [],
      canonicalizedInputSignature,
      outputSignature,
    } = objectGraphDef?.concreteFunctions?.[name] ?? {};
    const [positional, keywords] = [decodeStructure(canonicalizedInputSignature)].flat();
    const parameters = new Map([
      ...byName(Array.isArray(positional) ? positional : [], names),
      ...(keywords instanceof Map ? (keywords as Map<string, unknown>) : []),
    ]);
    const results = decodeStructure(outputSignature);
    const subgraph = () => {
      const inputs = specsOf(parameters).map((spec, i) => [`argument__${i}:0`, spec] as const);
      const resources = new Map<string, () => Operand>();
      const node = [...new Set(boundInputs)].flatMap((id) => this.#bind(id, resources));
      const input = [...inputs.map(([tensor]) => tensor), ...boundInputs.map((id) => `object__${id}`)];
      node.push({ name: 'call', op: 'StatefulPartitionedCall', input, attr: { f: { func: { name } } } });
      const outputs = specsOf(results).map((_, i) => `call:${i}`);
      return { graphDef: { ...graphDef, node }, inputs, outputs, targets: ['call'], resources };
    };
    return { parameters, results, call: callable(subgraph, this.files.assets) };
  }

  /** What a function has captured becomes a constant's node, or is added to `resources`. */
  #bind(id: number, resources: Map<string, () => Operand>): NodeDef[] {
    const [name, saved = {}, object] = [`object__${id}`, this.#saved[id], this.#objects[id]];
    if (saved.asset) return [textNode(name, this.#assetName(saved))];
    const constant =
      saved.constant &&
      this.files.metaGraph.graphDef?.node?.find((def) => def.name === saved.constant?.operation);
    if (constant) return [{ ...constant, name }];
    if (object instanceof EagerVariable) resources.set(name, () => object);
    else if (object instanceof TableHandle) resources.set(name, () => object.open());
    else
      throw new UnimplementedError(
        'the restored function uses a resource that is neither a variable nor a lookup table',
      );
    return [];
  }
}

export function restoreObjects(files: SavedModelFiles): RestoredModel {
  const root = files.metaGraph.objectGraphDef ? new ObjectRestorer(files).restore() : restoreGraph(files);
  if (Object(root) !== root) throw new InvalidArgumentError('it has no root object, so it is damaged');
  files.bundle?.verify();
  const model = root as Partial<RestoredModel>;
  model.signatures ??= {};
  return model as RestoredModel;
}
