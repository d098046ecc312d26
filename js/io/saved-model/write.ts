// Writes a version 2 SavedModel: an object's variables and functions, and signatures for serving.
import { dtypeCode } from '../../base/dtypes.js';
import { mapNest } from '../../base/nest.js';
import { Spec } from '../../control/tensor-spec.js';
import type { Trace } from '../../control/trace.js';
import { Module } from '../../keras/base/module.js';
import { Variable } from '../../runtime/variable.js';
import { Operand } from '../../tensor/operand.js';
import type { ObjectReference } from '../bundles/messages.js';
import { bundleFiles, objectGraphEntry } from '../bundles/write-bundle.js';
import { snapshot } from '../common/snapshot.js';
import { replaceFiles } from '../files/replace.js';
import { shapeProto } from '../graph/attr-values.js';
import { PRODUCER } from '../graph/export-graph.js';
import type { NodeDef } from '../graph/graph-def.js';
import { writeBinary } from '../graph/write-binary.js';
import {
  SAVED_MODEL,
  type MetaGraph,
  type SavedObject,
  type SavedTrace,
  type StructuredValue,
} from '../meta-graph/messages.js';
import { objectsFrom, trackableOf, type TrackedObject } from '../objects/object-graph.js';
import { endpointOf, isExportable, signaturesOf, type Endpoint, type SignatureEnds } from './endpoints.js';
import { FunctionExporter } from './export-functions.js';
import { VARIABLES_PREFIX } from './read.js';
import { saverNodes, ServingGraph } from './serving-graph.js';
import { encodeStructure, leavesOf, tupleOf } from './structures.js';

const userObject = (identifier: string): SavedObject => ({
  userObject: { identifier, version: { producer: 1, minConsumer: 1 } },
});
const tensorsOf = (structure: unknown): Operand[] =>
  leavesOf(structure).filter((leaf) => leaf instanceof Operand);

/** As Python's `inspect.getfullargspec` gives it. */
function argumentSpec(args: string[]): StructuredValue {
  const fields = {
    args,
    varargs: null,
    varkw: null,
    defaults: null,
    kwonlyargs: [],
    kwonlydefaults: null,
    annotations: {},
  };
  return {
    namedTupleValue: {
      name: 'FullArgSpec',
      values: Object.entries(fields).map(([key, value]) => ({ key, value: encodeStructure(value) })),
    },
  };
}

class Writer {
  readonly #graph = new ServingGraph();
  readonly #exporter = new FunctionExporter();
  readonly #traces: Record<string, SavedTrace> = {};
  readonly #objects: SavedObject[];
  /** The object and the node of each variable. */
  readonly #variables = new Map<Variable, [id: number, node: NodeDef]>();
  readonly #keys: [node: NodeDef, key: string][] = [];

  constructor(tracked: readonly TrackedObject[]) {
    this.#objects = tracked.map(({ value, children, key }, id) => {
      if (!(value instanceof Variable)) {
        const container = Array.isArray(value) ? 'trackable_list_wrapper' : 'trackable_dict_wrapper';
        return {
          ...userObject(!id || value instanceof Module ? '_generic_user_object' : container),
          children: [...children],
        };
      }
      const node = this.#graph.addVariable((value as { path?: string }).path ?? value.name, value);
      this.#variables.set(value, [id, node]);
      this.#keys.push([node, key]);
      return {
        variable: {
          dtype: dtypeCode(value.dtype),
          shape: shapeProto(value.shape),
          trainable: value.trainable,
          name: node.name,
        },
      };
    });
  }

  #addChild(owner: number, localName: string, object: SavedObject): number {
    const nodeId = this.#objects.push(object) - 1;
    const children: ObjectReference[] = ((this.#objects[owner] as SavedObject).children ??= []);
    children.push({ nodeId, localName });
    return nodeId;
  }

  #addTrace(
    trace: Trace,
    parameters: Operand[],
    [positional, keywords]: [unknown[], object],
    results: unknown,
  ): { name: string; nodes: NodeDef[] } {
    const { name, captured } = this.#exporter.add(trace.name, trace.body, parameters, tensorsOf(results));
    const bound = captured.map((item): [number, NodeDef] => {
      if (item instanceof Variable) return this.#variables.get(item) as [number, NodeDef];
      const node = this.#graph.add(item);
      return [this.#objects.push({ constant: { operation: node.name } }) - 1, node];
    });
    this.#traces[name] = {
      boundInputs: bound.map(([id]) => id),
      canonicalizedInputSignature: tupleOf([
        tupleOf(positional.map(encodeStructure)),
        encodeStructure(keywords),
      ]),
      outputSignature: encodeStructure(results),
    };
    return { name, nodes: bound.map(([, node]) => node) };
  }

  addFunction(owner: number, name: string, { traces, names }: Endpoint): void {
    const count = Math.max(0, ...traces.map(({ signature }) => signature.length));
    const args = Array.from({ length: count }, (_, i) => names[i]?.replaceAll('$', '_') ?? `args_${i}`);
    const concreteFunctions = traces.map((trace) => {
      const named = trace.signature.map((arg, i) =>
        mapNest(arg, (leaf) =>
          leaf instanceof Operand ? new Spec(leaf.shape, leaf.dtype, args[i] ?? null) : leaf,
        ),
      );
      return this.#addTrace(trace, tensorsOf(trace.signature), [named, {}], trace.outputs).name;
    });
    const functionSpec = { fullargspec: argumentSpec(args), inputSignature: encodeStructure(null) };
    this.#addChild(owner, name, { function: { concreteFunctions, functionSpec } });
  }

  finish(signatures: [string, SignatureEnds][]): MetaGraph {
    const map = this.#addChild(0, 'signatures', userObject('signature_map'));
    const signatureDef = signatures.map(([key, { trace, inputs, outputs }]) => {
      const keywords = Object.fromEntries(
        inputs.map(([label, { shape, dtype }]) => [label, new Spec(shape, dtype, label)]),
      );
      const { name, nodes } = this.#addTrace(
        trace,
        inputs.map(([, input]) => input),
        [[], keywords],
        Object.fromEntries(outputs),
      );
      const argumentKeywords = inputs.map(([label]) => label);
      this.#addChild(map, key, {
        bareConcreteFunction: {
          concreteFunctionName: name,
          argumentKeywords,
          allowedPositionalArguments: Number(inputs.length === 1),
        },
      });
      return [key, this.#graph.addSignature(key, name, inputs, nodes, outputs)] as const;
    });
    const { nodes = [], saverDef } = this.#keys.length ? saverNodes('save', this.#keys) : {};
    return {
      metaInfoDef: { tags: ['serve'] },
      graphDef: {
        node: [...this.#graph.nodes, ...nodes],
        library: { function: this.#exporter.library },
        versions: { producer: PRODUCER },
      },
      saverDef,
      signatureDef: Object.fromEntries(signatureDef),
      objectGraphDef: { nodes: this.#objects, concreteFunctions: this.#traces },
    };
  }
}

export function writeSavedModel(root: object, folder: string, givenSignatures: unknown): void {
  // Tracing comes first, since it may make variables.
  const signatures = signaturesOf(root, givenSignatures);
  const functions = objectsFrom(root).flatMap(({ value }) =>
    Object.entries(Array.isArray(value) || value instanceof Variable ? {} : value).flatMap(([name, func]) =>
      isExportable(func)
        ? [{ owner: value, name: name === 'call' ? '__call__' : name, ...endpointOf(func, value) }]
        : [],
    ),
  );
  const traces = [...functions.flatMap((func) => func.traces), ...signatures.map(([, { trace }]) => trace)];
  const held = new Set(objectsFrom(root).map(({ value }) => value));
  const strays = [...new Set(traces.flatMap(({ body }) => [...body.variables]))].filter(
    (variable) => !held.has(variable),
  );
  const tracked = objectsFrom(root, strays.length ? [['captured_variables', strays]] : []);
  const writer = new Writer(tracked);
  for (const func of functions)
    writer.addFunction(
      tracked.findIndex(({ value }) => value === func.owner),
      func.name,
      func,
    );
  const metaGraph = writer.finish(signatures);
  const tensors = tracked.flatMap(({ value, key }) =>
    value instanceof Variable ? [[key, snapshot(value)] as const] : [],
  );
  replaceFiles(
    new Map([
      ...bundleFiles(`${folder}/${VARIABLES_PREFIX}`, [
        ...tensors,
        objectGraphEntry(tracked.map(trackableOf)),
      ]),
      [
        `${folder}/saved_model.pb`,
        writeBinary({ savedModelSchemaVersion: 1, metaGraphs: [metaGraph] }, SAVED_MODEL),
      ],
    ]),
  );
}
