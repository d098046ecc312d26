import { runInside, type Entered } from '../base/contexts.js';
import { enterGraph } from './context.js';
import { describe, nearest } from '../base/describe.js';
import { checked, engine, readList, readText, u32, type Pointer } from '../engine/engine.js';
import { FailedPreconditionError, InvalidArgumentError, NotFoundError } from '../base/errors.js';
import { DISPOSE } from '../base/dispose.js';
import { Handle } from '../memory/handle.js';
import { GRAPH, NODE, TENSOR } from '../engine/layout.js';
import { keywordMethods } from '../tensor/keywords.js';
import { INSPECT } from '../tensor/ndarray.js';
import { watching } from './observer.js';
import { Operand } from '../tensor/operand.js';
import { GraphTensor, Operation } from './operation.js';
import { staged, stagePointers, stageText } from '../engine/stage.js';

export type ControlInputs = readonly (Operation | Operand)[] | null;

/**
 * Ops and the tensors between them. It holds no values: a Session computes those.
 * @example
 * const graph = new tf.Graph();
 * graph.asDefault(() => tf.add(1, 2));
 * graph.getOperations().map((op) => op.name);
 */
export class Graph {
  /** The graph-level random seed. */
  seed: number | bigint | null = null;
  readonly #handle: Handle;
  /** By node id, made when first asked for. */
  readonly #operations: (Operation | undefined)[] = [];
  readonly #collections = new Map<string, unknown[]>();
  #controls: readonly Operation[] = [];
  #finalized = false;

  constructor();
  /** @internal Takes over a reference to a graph of the core. */
  constructor(existing: Pointer | undefined);
  constructor(existing?: Pointer) {
    const isBody = this.buildingFunction;
    this.#handle = new Handle(
      (isBody && existing) || engine.makeGraph(Number(isBody)),
      isBody
        ? 'this tensor was made inside a branch, a loop or a tf.function, and has no value outside it. Return it from there, or assign it to a variable'
        : 'this graph was disposed. Dispose of it later, or not at all',
    );
  }

  /** Whether this is the body of a function, which may use tensors and variables from outside. */
  get buildingFunction(): boolean {
    return false;
  }

  /** @internal The graph that this one is part of: itself, unless it is a branch or the body of a loop. */
  get outermost(): Graph {
    return this;
  }

  /** @internal Told of the inputs of an op that is about to be added. */
  noteUse?(inputs: readonly Operand[]): void;

  /** @internal */
  get pointer(): Pointer {
    return this.#handle.pointer;
  }

  /** @internal The graph, for a call that adds nodes. */
  get writablePointer(): Pointer {
    if (this.#finalized) throw new FailedPreconditionError('the graph is finalized and takes no new ops');
    return this.pointer;
  }

  /** The number of ops. */
  get version(): number {
    return u32(this.pointer + GRAPH.nodes + 4);
  }

  /** @internal */
  operationAt(node: Pointer): Operation {
    const id = u32(node + NODE.id);
    while (this.#operations.length < id) this.#operations.push(undefined);
    return (this.#operations[id] ??= new Operation(this, node));
  }

  /** @internal */
  tensorAt(tensor: Pointer): GraphTensor {
    return this.operationAt(u32(tensor + TENSOR.producer)).outputs[
      u32(tensor + TENSOR.outputIndex)
    ] as GraphTensor;
  }

  /** @internal */
  get lastOperation(): Operation {
    return this.operationAt(u32(u32(this.pointer + GRAPH.nodes) + 4 * (this.version - 1)));
  }

  /** Every op, in the order they were made. */
  getOperations(): Operation[] {
    return readList(this.pointer + GRAPH.nodes, 4, (at) => this.operationAt(u32(at)));
  }

  #find(name: string): Operation | undefined {
    const node = staged(() => engine.findNode(this.pointer, stageText(name)));
    return node ? this.operationAt(node) : undefined;
  }

  #notFound(kind: string, name: string, opName: string, suffix: string): NotFoundError {
    const operations = this.getOperations().filter((op) => !suffix || op.outputs.length);
    const names = operations.map((op) => op.name);
    const suggestions = nearest(opName, names).map((found) => found + suffix);
    const isEmpty = !this.version;
    const advice = (spell: (name: string) => string): string => {
      if (isEmpty) return 'The graph is empty: were the ops made in another?';
      return suggestions.length ? '' : `graph.${spell('getOperations')}() lists what it has.`;
    };
    return new NotFoundError(`the graph has no ${kind} named ${describe(name)}.`, {
      reason: 'unknown-name',
      pythonClass: 'KeyError',
      suggestions,
      advice,
    });
  }

  /** The op with a name such as `outer/add`. */
  getOperationByName(name: string | { name: string }): Operation;
  getOperationByName(name: string): Operation {
    const [opName, index] = splitName(name);
    if (index !== undefined)
      throw new InvalidArgumentError(`'${name}' names a tensor, not an op. Its op is '${opName}'`, {
        node: opName,
      });
    const op = this.#find(name);
    if (op) return op;
    throw this.#notFound('op', name, name, '');
  }

  /** The tensor with a name such as `outer/add:0`: an op's name, and the number of one of its outputs. */
  getTensorByName(name: string | { name: string }): GraphTensor;
  getTensorByName(name: string): GraphTensor {
    const [opName, index] = splitName(name);
    const op = this.#find(opName);
    if (index === undefined) {
      const missing = op ? undefined : this.#notFound('op', name, name, ':0');
      throw new InvalidArgumentError(
        `${describe(name)} ${op ? 'names an op, not a tensor' : 'has no output number'}: a tensor's name is '<op name>:<output number>'.${missing ? ` Also, ${missing.problem}` : ''}`,
        { reason: 'unknown-name', suggestions: missing?.suggestions ?? [`${name}:0`] },
      );
    }
    if (!op) throw this.#notFound('tensor', name, opName, ':0');
    const tensor = op.outputs[index];
    if (tensor) return tensor;
    const names = op.outputs.slice(0, 3).map((output) => output.name);
    throw new NotFoundError(
      `there is no tensor '${name}': the op '${opName}' has ${op.outputs.length} output(s).`,
      { reason: 'unknown-name', pythonClass: 'KeyError', node: opName, suggestions: names },
    );
  }

  /** The op or tensor of this graph that a name, tensor, variable or op refers to. */
  asGraphElement(item: unknown): GraphTensor | Operation {
    if (typeof item === 'string')
      return item.includes(':') ? this.getTensorByName(item) : this.getOperationByName(item);
    const element = item instanceof Operand && 'ref' in item ? item.ref : item;
    if (!(element instanceof GraphTensor || element instanceof Operation)) {
      const isEager = item instanceof Operand;
      throw new InvalidArgumentError(
        `${describe(item)} is not a tensor, variable or op of a graph, nor the name of one${isEager ? '. It was made in eager mode' : ''}`,
        { reason: isEager ? 'eager-value' : 'wrong-type' },
      );
    }
    if (element.graph === this) return element;
    throw new InvalidArgumentError(`'${element.name}' belongs to another graph`, { reason: 'other-graph' });
  }

  /** Runs `body` with new ops going to this graph. */
  asDefault<R>(body: (graph: this) => R): R {
    return runInside('asDefault', enterGraph(this), body);
  }

  /** Runs `body` with `name/` in front of new names. It is given the scope, which re-enters it when used as a name. */
  nameScope<R>(name: string | null | { name: string | null }, body: (scope: string) => R): R;
  nameScope<R>(name: string | null, body: (scope: string) => R): R {
    return runInside('nameScope', this.enterNameScope(name), body);
  }

  /** @internal */
  enterNameScope(name: string | null): Entered<string> {
    if (name !== null && typeof name !== 'string')
      throw new InvalidArgumentError(`nameScope: the name must be a string, but is ${describe(name)}`);
    staged(() => checked(engine.enterScope(this.pointer, stageText(name ?? ''))));
    const scope = this.getNameScope();
    watching.observer?.scoped(this, name ?? '', scope);
    return {
      value: scope && `${scope}/`,
      undo: () => {
        if (!this.#handle.isReleased) engine.leaveScope(this.pointer);
      },
    };
  }

  /** The scope that new names get, without a trailing slash. */
  getNameScope(): string {
    return readText(engine.currentScope(this.pointer));
  }

  #setControls(controls: readonly Operation[]): void {
    staged(() => checked(engine.setControls(this.pointer, stagePointers(controls), controls.length)));
    this.#controls = controls;
  }

  /** Ops made in `body` run only after these have. Null clears the enclosing control dependencies. */
  controlDependencies<R>(controlInputs: ControlInputs | { controlInputs: ControlInputs }, body: () => R): R;
  controlDependencies<R>(inputs: ControlInputs, body: () => R): R {
    return runInside('controlDependencies', this.enterControlDependencies(inputs), body);
  }

  /** @internal */
  enterControlDependencies(inputs: readonly (Operation | Operand)[] | null): Entered {
    if (inputs !== null && !Array.isArray(inputs)) {
      throw new InvalidArgumentError(
        `controlDependencies: pass an array of ops or tensors, not ${describe(inputs)}`,
      );
    }
    const outer = this.#controls;
    const added = inputs
      ?.map((input) => this.asGraphElement(input))
      .map((element) => (element instanceof Operation ? element : element.op));
    this.#setControls(added ? [...new Set([...outer, ...added])] : []);
    return {
      value: undefined,
      undo: () => {
        if (!this.#handle.isReleased) this.#setControls(outer);
      },
    };
  }

  /** Adds a value to the list that the graph keeps under a name. */
  addToCollection(name: string, value: unknown): void;
  addToCollection(keywords: { name: string; value: unknown }): void;
  addToCollection(name: unknown, value?: unknown): void {
    this.getCollectionRef(name as string).push(value);
  }

  /** The names of its collections. */
  getAllCollectionKeys(): string[] {
    return [...this.#collections.keys()];
  }

  /** The collection itself, which may be changed. */
  getCollectionRef(name: string | { name: string }): unknown[];
  getCollectionRef(name: string): unknown[] {
    let collection = this.#collections.get(name);
    if (!collection) this.#collections.set(name, (collection = []));
    return collection;
  }

  /** A copy of a collection. With `scope`, only the items whose names start with that pattern. */
  getCollection(
    name: string | { name: string; scope?: string | null },
    scope?: string | null | { scope?: string | null },
  ): unknown[];
  getCollection(name: string, scope?: string | null): unknown[] {
    const items = this.getCollectionRef(name);
    try {
      // A pattern that is too large is refused only when it is first used.
      const pattern = new RegExp(`^(?:${scope ?? ''})`);
      return items.filter((item) => !scope || pattern.test((item as { name?: string } | null)?.name ?? ''));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      throw new InvalidArgumentError(
        `getCollection: ${error.message.replace(/(?<=^.{100}).+(?=.{60})/s, '…')}`,
      );
    }
  }

  /** Refuses new ops from now on, which catches a graph that grows inside a training loop. */
  finalize(): void {
    this.#finalized = true;
  }

  get finalized(): boolean {
    return this.#finalized;
  }

  /** Frees the graph now, or when its last session closes. This is never required. */
  dispose(): void {
    this.#handle.release();
  }

  [DISPOSE](): void {
    this.dispose();
  }

  [INSPECT](): string {
    return this.#handle.isReleased ? '<disposed Graph>' : `<tf.Graph with ${this.version} ops>`;
  }
}

keywordMethods(
  Graph,
  'getOperationByName(name)',
  'getTensorByName(name)',
  'asGraphElement(obj)',
  'nameScope(name, body)',
  'controlDependencies(controlInputs, body)',
  'addToCollection(name, value*)',
  'getCollectionRef(name)',
  'getCollection(name, scope?)',
);

function splitName(name: unknown): [op: string, index?: number] {
  if (typeof name !== 'string')
    throw new InvalidArgumentError(`a name must be a string, but is ${describe(name)}`, {
      reason: 'wrong-type',
    });
  const [, op, index] = /^([^:]*)(?::(\d+))?$/.exec(name) ?? [];
  if (op !== undefined) return index === undefined ? [op] : [op, Number(index)];
  throw new InvalidArgumentError(
    `${describe(name)} is not a valid name: a tensor's is '<op name>:<output number>', such as 'add:0'`,
  );
}
