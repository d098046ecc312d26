// A graph as a GraphDef. An imported node is written as its file had it, so what the engine ignores is not lost.
import { Body, readFunction } from '../../control/body.js';
import { dtypeCode } from '../../base/dtypes.js';
import { readList, u32, type Pointer } from '../../engine/engine.js';
import { UnimplementedError } from '../../base/errors.js';
import { Graph } from '../../runtime/graph.js';
import { readAttr } from '../../tensor/attrs.js';
import { keywords } from '../../tensor/keywords.js';
import { CAPTURE, GRAPH, OP_FLAG, TENSOR } from '../../engine/layout.js';
import { opSpec } from '../../engine/op-table.js';
import type { GraphTensor, Operation } from '../../runtime/operation.js';
import { tensorProto, writeAttrValue } from './attr-values.js';
import { asGraphDef } from './check.js';
import type { AttrValue, AttrValues, FunctionDef, GraphDef, NodeDef } from './graph-def.js';
import { slotsOf, sources, type Library } from './import-nodes.js';
import { writeBinary } from './write-binary.js';
import { withAllPinned } from '../../memory/pin.js';

/** TensorFlow 1.14's, so that it and every later one accept the file. */
export const PRODUCER = 38;
const OWN_OPS = new Map([
  ['Callback', 'calls JavaScript, as tf.print does'],
  ['HostCall', 'calls JavaScript'],
  ['FlowGradient', 'is the gradient of a function, a branch or a loop'],
  ['RecurrenceGrad', 'is the gradient of a recurrent layer that was made without unroll'],
]);

const isStateful = ({ spec }: Operation): boolean => !!(spec.flags & OP_FLAG.stateful);

export const constantDef = (name: string, value: Pointer): NodeDef => {
  const tensor = tensorProto(value);
  return { name, op: 'Const', attr: { dtype: { type: tensor.dtype }, value: { tensor } } };
};

export class Exporter {
  readonly functions: FunctionDef[] = [];
  /** By the engine's function, or by the file's. */
  readonly #names = new Map<Pointer | FunctionDef, string>();
  readonly #taken = new Set<string>();

  /** Writes a function once, under a name of its own. */
  #nameOf(key: Pointer | FunctionDef, wanted: string, write: () => FunctionDef): string {
    let name = this.#names.get(key);
    if (name) return name;
    for (name = wanted; this.#taken.has(name);) name += '_';
    this.#names.set(key, name);
    this.#taken.add(name);
    const def = write();
    this.functions.push({ ...def, signature: { ...def.signature, name } });
    return name;
  }

  /** A copy of a node from a file, whose functions are written too. */
  #copy(def: NodeDef, library: Library['defs']): NodeDef {
    const copy = structuredClone(def);
    for (const { func, list } of Object.values(copy.attr ?? {})) {
      for (const used of list?.func ?? (func ? [func] : []))
        used.name = this.#copyFunction(used.name ?? '', library);
    }
    // Version 1 calls a function by using its name as an op.
    return { ...copy, op: this.#copyFunction(def.op, library) };
  }

  #copyFunction(name: string, library: Library['defs']): string {
    const def = library.get(name);
    if (!def) return name;
    return this.#nameOf(def, name, () => ({
      ...def,
      nodeDef: def.nodeDef?.map((node) => this.#copy(node, library)),
    }));
  }

  protected typeOf({ dtype }: GraphTensor): number {
    return dtypeCode(dtype);
  }

  protected writeFunction(value: { pointer: Pointer }): AttrValue {
    const { name, graph, parameters, results } = readFunction(value);
    const write = (): FunctionDef => {
      const defs = new Map<Operation, NodeDef>();
      const spell = (tensor: GraphTensor): string => {
        const def = defs.get(tensor.op);
        if (!def) return `input__${parameters.indexOf(tensor)}`;
        const names = slotsOf(opSpec(def.op).outputs, def).map((slot) => slot.name);
        const output = names[tensor.valueIndex] ?? '';
        return `${def.name}:${output}:${tensor.valueIndex - names.indexOf(output)}`;
      };
      const effects: string[] = [];
      for (const op of graph.getOperations()) {
        if (op.type === 'Placeholder') continue;
        const def = this.node(op, spell);
        defs.set(op, def);
        if (!isStateful(op)) continue;
        // The engine runs these in the order they were made, and TensorFlow has to be told to.
        def.input?.push(...effects.slice(-1).map((earlier) => `^${earlier}`));
        effects.push(def.name);
      }
      const args = (tensors: GraphTensor[], prefix: string) =>
        tensors.map((tensor, i) => ({ name: `${prefix}__${i}`, type: this.typeOf(tensor) }));
      const outputArg = args(results, 'output');
      const controlOutput = effects.slice(-1);
      return {
        signature: {
          inputArg: args(parameters, 'input'),
          outputArg,
          isStateful: !!effects.length,
          controlOutput,
        },
        nodeDef: [...defs.values()],
        ret: Object.fromEntries(outputArg.map((arg, i) => [arg.name, spell(results[i] as GraphTensor)])),
        controlRet: Object.fromEntries(controlOutput.map((effect) => [effect, effect])),
      };
    };
    try {
      return { func: { name: this.#nameOf(value.pointer, name.replace(/\W/g, '_'), write) } };
    } finally {
      graph.dispose();
    }
  }

  protected describe(op: Operation): NodeDef {
    const { name, type, spec, graph } = op;
    const alike = (other: string, T: AttrValue): NodeDef => ({ name, op: other, attr: { T } });
    const dtypes = op.inputs.map(({ dtype }) => dtype);
    if (type === 'CustomGradient') return alike('IdentityN', writeAttrValue(dtypes, 'types'));
    // TensorFlow gives a function the value of a reference variable, and not the variable.
    if (type === 'ReadVariableOp') return alike('Identity', writeAttrValue(dtypes[0], 'type'));
    if (type === 'Recurrence' && op.getAttr('f')) {
      const states = op.outputs.slice(0, -1).map(({ dtype }) => dtype);
      const [Tin, Tout] = [writeAttrValue(dtypes, 'types'), writeAttrValue(states, 'types')];
      const f = this.writeFunction(op.getAttr('f') as { pointer: Pointer });
      return { name, op: 'PartitionedCall', attr: { Tin, Tout, f } };
    }
    const changesVariable = spec.inputs[0]?.isVariable && graph.buildingFunction;
    const complaint = changesVariable
      ? 'uses a variable in place inside a function, a branch or a loop'
      : OWN_OPS.get(type);
    if (complaint)
      throw new UnimplementedError(
        `cannot export the node '${name}': it ${complaint}, which a GraphDef cannot hold`,
      );
    return this.withAttrs(op);
  }

  protected withAttrs(op: Operation): NodeDef {
    const { name, type, spec } = op;
    const attr: AttrValues = {};
    for (const [key, { kind, fallback }] of spec.attrs) {
      const value = op.getAttr(key);
      // Leaving out switches that are off keeps the file readable by versions that lack them.
      const isOff =
        fallback && /^(false|0|)$/.test(String(value)) && String(readAttr(fallback)) === String(value);
      if (key.startsWith('_') || isOff) continue;
      attr[key] =
        kind === 'func' ? this.writeFunction(value as { pointer: Pointer }) : writeAttrValue(value, kind);
    }
    return { name, op: type, attr };
  }

  node(op: Operation, spell: (tensor: GraphTensor) => string): NodeDef {
    const source = sources.get(op);
    const isConstant = op.spec.type === 'Const';
    const described = source ? this.#copy(...source) : isConstant ? undefined : this.describe(op);
    const constant = isConstant ? constantDef(op.name, (op.outputs[0] as GraphTensor).pointer) : undefined;
    return {
      ...((described ?? constant) as NodeDef),
      name: op.name,
      input: [...op.inputs.map(spell), ...op.controlInputs.map((control) => `^${control.name}`)],
      attr: { ...described?.attr, ...constant?.attr },
    };
  }
}

export function exportGraph(graph: Graph, operations = graph.getOperations()): GraphDef {
  const exporter = new Exporter();
  const node = operations.map((op) => exporter.node(op, (tensor) => tensor.name.replace(/:0$/, '')));
  // What a traced function took from eager code is frozen at its present value.
  withAllPinned(graph instanceof Body ? [...graph.variables] : [], () =>
    readList(graph.pointer + GRAPH.captures, CAPTURE.size, (at) => {
      const [outside, { name }] = [u32(at + CAPTURE.outside), graph.tensorAt(u32(at + CAPTURE.inside)).op];
      if (u32(outside + TENSOR.data))
        node[node.findIndex((def) => def.name === name)] = constantDef(name, outside);
    }),
  );
  return { node, library: { function: exporter.functions }, versions: { producer: PRODUCER } };
}

declare module '../../runtime/graph.js' {
  interface Graph {
    /** The graph as a plain object, with a copy of each constant. */
    asGraphDef(): GraphDef;
  }
}
Graph.prototype.asGraphDef = function () {
  return exportGraph(this);
};

/**
 * The bytes of a `.pb` file, which TensorFlow imports, from a graph or a GraphDef.
 * @example
 * const graph = new tf.Graph();
 * graph.asDefault(() => tf.constant([1, 2], { name: 'c' }));
 * tf.io.encodeGraph(graph);
 */
export const encodeGraph = keywords('encodeGraph(graph*)', (graph: Graph | GraphDef) =>
  writeBinary(graph instanceof Graph ? exportGraph(graph) : asGraphDef(graph)),
);
