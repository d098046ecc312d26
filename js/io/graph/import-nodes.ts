// Adds a file's nodes to a graph. One that the engine cannot run gets a stand-in, which fails only if a run needs it.
import { prefixErrors } from '../../base/blame.js';
import { within } from '../../runtime/context.js';
import { apply } from '../../runtime/dispatch.js';
import type { DType } from '../../base/dtypes.js';
import { checked, engine, takeResults, type Pointer } from '../../engine/engine.js';
import {
  InvalidArgumentError,
  OpError,
  ResourceExhaustedError,
  UnimplementedError,
} from '../../base/errors.js';
import { Graph } from '../../runtime/graph.js';
import { opSpec, opTypes, type OpSpec, type Parameter } from '../../engine/op-table.js';
import type { Operand } from '../../tensor/operand.js';
import type { GraphTensor, Operation } from '../../runtime/operation.js';
import { isHarmless } from './attr-rules.js';
import { displayValue, dtypeOf, readAttrValue, shapeOf, tensorProto, uploadProto } from './attr-values.js';
import type { AttrValue, FunctionDef, NodeDef } from './graph-def.js';
import { orderNodes, producerName } from './node-order.js';

/** What the nodes of one file share. */
export interface Library {
  defs: Map<string | undefined, FunctionDef>;
  /** The value for a function attribute of a node that has these inputs. */
  get(caller: NodeDef, name: string, inputs: Operand[]): { pointer: Pointer };
}

/** What the file said about each imported node, apart from the values that the engine now holds. */
export const sources = new WeakMap<Operation, [def: NodeDef, functions: Library['defs']]>();

export class MissingOps extends UnimplementedError {
  constructor(readonly types: string[]) {
    super(`it needs op types that tensorscope lacks: ${types.join(', ')}`, {
      reason: 'missing-ops',
      pythonClass: 'NotFoundError',
    });
  }
}

let knownTypes: Set<string> | undefined;
const specOf = ({ op }: NodeDef): OpSpec | undefined =>
  (knownTypes ??= new Set(opTypes())).has(op) && op !== 'Unsupported' ? opSpec(op) : undefined;

/** A parameter for each of a node's inputs or outputs, with the dtype that the node's attributes give it. */
export function slotsOf(parameters: Parameter[], { attr = {} }: NodeDef): { name: string; dtype: DType }[] {
  return parameters.flatMap(({ name, dtype, typeAttr, countAttr }) => {
    const { type, list } = attr[typeAttr] ?? {};
    const length = countAttr ? Math.min(Number(attr[countAttr]?.i ?? 0), 2 ** 16) : 1;
    const codes = list ? (list.type ?? []) : Array.from({ length }, () => type);
    return codes.map((code) => ({ name, dtype: dtype ?? dtypeOf(code) }));
  });
}

export class NodeImporter {
  readonly #ops = new Map<string, Operation>();
  readonly #defs = new Map<string, NodeDef>();
  /** For ops that the engine lacks: the outputs that a function's body refers to by name. */
  readonly #outputNames = new Map<string, string[]>();
  /** For each node, who uses it. Made only when a stand-in needs it. */
  #uses: Map<string, [user: NodeDef, position: number][]> | undefined;

  readonly #sharedNames = new Set<string>();
  /** The op types that were met and that the engine lacks. */
  readonly missing = new Set<string>();

  /**
   * Checks and orders the nodes, which `run` then adds. `given` holds what stands for some inputs: tensors by
   * `name:index`, and ops by `^name`. `results` are the outputs of the function whose body this is.
   */
  constructor(
    private readonly graph: Graph,
    defs: readonly NodeDef[],
    private readonly library: Library,
    private readonly given: Map<string, Operand | Operation>,
    private readonly results: string[] = [],
  ) {
    for (const def of orderNodes(defs, (input) => !!this.#givenFor(input))) this.#defs.set(def.name, def);
  }

  /** Which output `node`, `node:1` or, in a function, `node:output:1` is. */
  #outputIndex(input: string): number {
    const [name = '', first = '0', position = '0'] = input.split(':');
    if (/^\d+$/.test(first)) return Number(first);
    const def = this.#defs.get(name);
    const spec = def && specOf(def);
    const start = spec ? slotsOf(spec.outputs, def).findIndex((slot) => slot.name === first) : -1;
    if (spec) return start < 0 ? NaN : start + Number(position);
    const seen = this.#outputNames.get(name) ?? [];
    if (!seen.includes(input)) this.#outputNames.set(name, [...seen, input]);
    return (this.#outputNames.get(name) as string[]).indexOf(input);
  }

  #givenFor(input: string): Operand | Operation | undefined {
    return this.given.size ? this.given.get(/[:^]/.test(input) ? input : `${input}:0`) : undefined;
  }

  operation(name: string): Operation {
    const op = this.#ops.get(name);
    if (op) return op;
    throw new InvalidArgumentError(`the graph has no node named '${name}'`);
  }

  tensor(input: string): GraphTensor {
    const tensor =
      this.#givenFor(input) ?? this.operation(producerName(input)).outputs[this.#outputIndex(input)];
    if (tensor) return tensor as GraphTensor;
    throw new InvalidArgumentError(`there is no tensor '${input}': its node has no such output`);
  }

  /** The file does not say what an unknown op gives, but the nodes that use it do. */
  #outputTypes(def: NodeDef): DType[] {
    if (!this.#uses) {
      const uses = (this.#uses = new Map<string, [NodeDef, number][]>());
      for (const user of [...this.#defs.values(), { name: '', op: '', input: this.results }]) {
        user.input?.forEach((input, position) => {
          const name = producerName(input);
          if (!uses.has(name)) uses.set(name, []);
          if (!input.startsWith('^')) uses.get(name)?.push([user, position]);
        });
      }
    }
    const spec = specOf(def);
    const { output_types, Tout, _output_shapes } = def.attr ?? {};
    const listed = (output_types ?? Tout)?.list?.type ?? (_output_shapes?.list?.shape ?? [{}]).map(() => 0);
    const dtypes = spec
      ? slotsOf(spec.outputs, def).map(({ dtype }) => dtype)
      : listed.map((code) => dtypeOf(code));
    for (const [user, position] of this.#uses.get(def.name) ?? []) {
      const index = this.#outputIndex(user.input?.[position] ?? '');
      while (dtypes.length <= index && index < 2 ** 16) dtypes.push(dtypeOf());
      if (dtypes[index] === dtypeOf())
        dtypes[index] = slotsOf(specOf(user)?.inputs ?? [], user)[position]?.dtype ?? dtypeOf();
    }
    return dtypes;
  }

  #apply(spec: OpSpec, inputs: Operand[], attrs: Record<string, unknown>, name: string): Operation {
    apply(spec, inputs, attrs, `${name}/`);
    for (const output of takeResults()) engine.release(output);
    return this.graph.lastOperation;
  }

  #attrsOf(
    def: NodeDef,
    spec: OpSpec,
    inputs: Operand[],
    value: Pointer | undefined,
  ): Record<string, unknown> {
    const attrs: Record<string, unknown> = {};
    const missing: string[] = [];
    for (const key in def.attr) {
      const given = def.attr[key] as AttrValue;
      const { kind, isDerived } = spec.attrs.get(key) ?? {};
      if (isDerived || (!kind && isHarmless(key, given))) continue;
      if (!kind) throw new UnimplementedError(`its attribute '${key}' is not supported`);
      if (kind === 'tensor' && !value)
        throw new UnimplementedError('the dtype of its value is not supported');
      try {
        attrs[key] =
          kind === 'func'
            ? this.library.get(def, given.func?.name ?? '', inputs)
            : kind === 'tensor'
              ? { pointer: value }
              : readAttrValue(given, kind);
      } catch (error) {
        if (!(error instanceof MissingOps)) throw error;
        missing.push(...error.types);
        continue;
      }
      if (attrs[key] === undefined && Object.keys(given).length)
        throw new InvalidArgumentError(`its attribute '${key}' holds the wrong kind of value`);
    }
    if (missing.length) throw new MissingOps(missing);
    const shared = def.attr?.shared_name?.s?.join();
    if (shared && this.#sharedNames.size === this.#sharedNames.add(shared).size)
      throw new UnimplementedError('it has the shared_name of another node');
    return attrs;
  }

  #addStandIn(def: NodeDef, inputs: Operand[], name: string, cause: OpError): Operation {
    const missing = cause instanceof MissingOps ? cause.types : [];
    // The stand-in names its own op and node. The core keeps this text, so it carries no front end's advice.
    const [first = '', ...inner] = cause.places;
    const isOwnOp = cause.opType === def.op || first === def.op;
    const reason = [...(isOwnOp ? inner : cause.places), cause.problem].join(': ');
    const attrs = { Tout: this.#outputTypes(def), type: def.op, reason, missing };
    const op = this.#apply(opSpec('Unsupported'), inputs, attrs, name);
    const readers = Object.entries(def.attr ?? {}).map(
      ([key, value]) => [key, () => displayValue(value)] as const,
    );
    op.standInFor(def.op, reason, new Map(readers));
    def.attr?._output_shapes?.list?.shape?.forEach((shape, i) => op.outputs[i]?.setShape(shapeOf(shape)));
    for (const type of missing) this.missing.add(type);
    sources.set(op, [def, this.library.defs]);
    return op;
  }

  #add(def: NodeDef, inputs: Operand[], name: string): Operation {
    const spec = specOf(def);
    const proto = def.op === 'Const' ? def.attr?.value?.tensor : undefined;
    // A damaged value stops the import, unlike a node that does not fit its inputs.
    const value = proto && uploadProto(proto);
    try {
      if (!spec) throw new MissingOps([def.op]);
      const op = this.#apply(spec, inputs, this.#attrsOf(def, spec, inputs, value), name);
      sources.set(op, [value ? { ...def, attr: { ...def.attr, value: {} } } : def, this.library.defs]);
      return op;
    } catch (error) {
      if (!(error instanceof OpError) || (value && error instanceof ResourceExhaustedError)) throw error;
      // A stand-in is saved as it came, and a file has no field for these halves.
      if (proto?.halfContent) Object.assign(proto, tensorProto(value as Pointer));
      return this.#addStandIn(def, inputs, name, error);
    } finally {
      engine.release(value ?? 0);
    }
  }

  /** `rename` gives each node's name in the graph. */
  run(rename: (name: string) => string): void {
    const { graph } = this;
    // A function's body would hand these on to the graph around it.
    const waitingFor = Graph.prototype.controlDependencies.bind(graph);
    const backEdges: [merge: Operation, position: number, input: string][] = [];
    const isAhead = (input: string): boolean => !this.#givenFor(input) && !this.#ops.has(producerName(input));
    const addNode = (def: NodeDef): void => {
      const data = def.input?.filter((input) => !input.startsWith('^')) ?? [];
      const controls = (def.input ?? [])
        .filter((input) => input.startsWith('^'))
        .map((input) => this.#givenFor(input) ?? this.operation(producerName(input)));
      // Until a loop's back edge exists, the value that enters the loop takes its place.
      const entering = data.find((input) => !isAhead(input));
      const inputs = data.map((input) => this.tensor(isAhead(input) ? (entering ?? input) : input));
      const add = (): Operation => this.#add(def, inputs, rename(def.name));
      const op = controls.length ? waitingFor(controls, add) : add();
      data.forEach((input, position) => isAhead(input) && backEdges.push([op, position, input]));
      this.#ops.set(def.name, op);
    };
    engine.allowAnyName(graph.writablePointer, 1);
    try {
      within(graph, () => {
        waitingFor(null, () => {
          for (const def of this.#defs.values()) prefixErrors(`the node '${def.name}'`, () => addNode(def));
        });
      });
    } finally {
      engine.allowAnyName(graph.pointer, 0);
    }
    for (const [merge, position, input] of backEdges)
      checked(engine.closeLoop(merge.pointer, position, this.tensor(input).pointer));
  }
}
