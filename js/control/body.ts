// The graph of a function, a branch or a loop's body, and the core's Function that is made of it.
import { runInside, UNCHANGED, type Entered } from '../base/contexts.js';
import { context, enterGraph, within } from '../runtime/context.js';
import { getDefaultGraph } from '../runtime/default-graph.js';
import { op, opAll, wrapResult } from '../runtime/dispatch.js';
import type { DType } from '../base/dtypes.js';
import {
  checked,
  engine,
  readArray,
  readList,
  readText,
  takeResults,
  u32,
  type Pointer,
} from '../engine/engine.js';
import { ResourceExhaustedError } from '../base/errors.js';
import { Graph } from '../runtime/graph.js';
import { Handle } from '../memory/handle.js';
import { Borrowed } from '../runtime/host.js';
import { FUNCTION, GRAPH } from '../engine/layout.js';
import type { Operand, Tensor } from '../tensor/operand.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';
import { isFullyKnown, type PartialShape } from '../base/shape.js';
import { staged, stageDoubles, stageText } from '../engine/stage.js';
import { Variable } from '../runtime/variable.js';
import { withAllPinned, withPinned } from '../memory/pin.js';

const MAX_DEPTH = 64;
export class Body extends Graph {
  readonly parameters: GraphTensor[] = [];
  /** What the parameters stand for in the call that is being traced, as far as that is known. */
  readonly givens: Operand[] = [];
  /** Those that its ops use. */
  readonly variables = new Set<Variable>();
  readonly waitsFor: (Operation | Operand)[] = [];
  madeVariables = false;
  readonly depth: number;

  /** `outer` is where ops went when tracing began. `existing` is a reference to take over. */
  constructor(
    readonly outer: Graph | null = context.graph,
    existing?: Pointer,
  ) {
    const depth = outer instanceof Body ? outer.depth + 1 : 1;
    if (depth > MAX_DEPTH) {
      throw new ResourceExhaustedError(
        `functions, branches and loops nest at most ${MAX_DEPTH} deep. Does a function call itself? Use tf.whileLoop`,
      );
    }
    super(existing);
    this.depth = depth;
    this.seed = outer?.seed ?? null;
  }

  override get buildingFunction(): boolean {
    return true;
  }

  override get outermost(): Graph {
    return this.outer?.outermost ?? this;
  }

  override getCollectionRef(name: string | { name: string }): unknown[] {
    return this.outer ? this.outer.getCollectionRef(name) : super.getCollectionRef(name);
  }

  override noteUse(inputs: readonly Operand[]): void {
    for (const input of inputs) if (input instanceof Variable) this.#addVariable(input);
  }

  #addVariable(variable: Variable): void {
    if (this.variables.has(variable)) return;
    this.variables.add(variable);
    this.outer?.noteUse?.([variable]);
    if (isFullyKnown(variable.shape)) return;
    const sizes = variable.shape?.map((size) => size ?? -1);
    withPinned(variable, (pointer) => {
      staged(() => {
        engine.captureVariable(this.pointer, pointer, stageDoubles(sizes ?? []), (sizes?.length ?? -1) >>> 0);
      });
    });
    checked(0);
  }

  /** Its own stateful ops run in order anyway. The op that holds the body waits for those of a plain graph. */
  override enterControlDependencies(inputs: readonly (Operation | Operand)[] | null): Entered {
    if (this.outer instanceof Body) return this.outer.enterControlDependencies(inputs);
    this.waitsFor.push(
      ...(inputs ?? []).filter((input) => (input as Partial<Operation> | null)?.graph === this.outer),
    );
    return UNCHANGED;
  }

  addParameter(dtype: DType, shape: PartialShape, name = 'arg', given?: Operand): GraphTensor {
    const parameter = within(this, () => op('Placeholder', [], { dtype, shape }, name)) as GraphTensor;
    if (given) this.givens.push(given);
    this.parameters.push(parameter);
    return parameter;
  }

  /** The tensors and variables from outside that its ops use. */
  get captures(): Borrowed[] {
    return readList(this.pointer + GRAPH.captures, 8, (at) => new Borrowed(u32(at)));
  }

  /** Computes one of its tensors again in the outer context, for the initial value of a variable. */
  lift(tensor: Tensor): Tensor {
    const { captures, givens } = this;
    const parameters = [...this.parameters.slice(0, givens.length), ...captures];
    const part = makeFunction(this, 'initial_value', parameters, [tensor], false);
    try {
      return within(this.outer, () => callFunction(part, 0, [...givens, ...captures], this)[0] as Tensor);
    } finally {
      part.release();
    }
  }
}

let functionCount = 0;

/**
 * A value for an op's function attribute. The parameters are placeholders of the body, or what it captured. Every
 * stateful op of the body runs at each call, in the order they were made.
 */
export function makeFunction(
  body: Graph,
  name: string,
  parameters: readonly Operand[],
  results: readonly Operand[],
  runsEffects = true,
): Handle {
  const pointer = withAllPinned([...results, ...parameters], (list) =>
    engine.makeFunction(
      body.pointer,
      stageText(`${name}_${++functionCount}`),
      list,
      results.length,
      parameters.length,
      Number(runsEffects),
    ),
  );
  return new Handle(pointer, 'this function was disposed. Dispose of it later, or not at all');
}

export interface FunctionParts {
  /** No other function has it. */
  name: string;
  graph: Graph;
  parameters: GraphTensor[];
  results: GraphTensor[];
}

/** Opens the value of a function attribute, as `op.getAttr` gives it. */
export function readFunction({ pointer }: { pointer: Pointer }): FunctionParts {
  const graph = new Body(null, engine.retain(u32(pointer + FUNCTION.graph)));
  const resultCount = u32(pointer + FUNCTION.resultCount);
  const count = resultCount + u32(pointer + FUNCTION.parameterCount);
  const results = readArray(u32(pointer + FUNCTION.tensors), count, 4, (at) => graph.tensorAt(u32(at)));
  return {
    name: readText(u32(pointer + FUNCTION.name)),
    graph,
    parameters: results.splice(resultCount),
    results,
  };
}

/**
 * Runs a function made of `body` now, or copies its ops into the graph that is being built. Its variables stay pinned
 * throughout, since a callback may make tensors between two of its writes.
 */
export function callFunction(
  callee: Handle,
  session: Pointer,
  inputs: readonly Operand[],
  body: Body,
): Tensor[] {
  withAllPinned(body.variables.size ? [...inputs, ...body.variables] : inputs, (list) => {
    engine.callFunction(callee.pointer, session, context.graph?.writablePointer ?? 0, list);
  });
  return takeResults().map(wrapResult);
}

/** Adds a call, If or While, as the first of `types` if its functions are stateless, and gives its results. */
export function flowOp(
  types: readonly [stateless: string, stateful: string],
  inputs: readonly (Operand | Operand[])[],
  bodies: readonly Body[],
  functions: Record<string, Handle>,
  outputs: readonly Operand[] | undefined,
  name: string | undefined,
): Tensor[] {
  const isStateful = Object.values(functions).some(({ pointer }) => u32(pointer + FUNCTION.effectCount));
  const type = types[isStateful ? 1 : 0];
  const attrs = { ...functions, Tout: outputs?.map(({ dtype }) => dtype) };
  return getDefaultGraph().controlDependencies(
    bodies.flatMap((body) => body.waitsFor),
    () => opAll(type, inputs, attrs, name).slice(0, -1),
  );
}

/**
 * Runs `body` outside every function that is being traced: at once, or in the graph around them.
 * @example
 * tf.function(() => tf.initScope(() => tf.executingEagerly()))(); // true
 */
export function initScope<R>(body: () => R): R {
  return runInside('initScope', enterInitScope(), body);
}

export function enterInitScope(): Entered {
  let { graph } = context;
  while (graph instanceof Body) graph = graph.outer;
  return { ...enterGraph(graph), value: undefined };
}

/** Calls `make` as initScope does, with an initial value that holds no tensor of a function. */
export function lifted<T, R>(initial: T, make: (initial: T) => R): R {
  const { graph } = context;
  if (!(graph instanceof Body)) return make(initial);
  graph.madeVariables = true;
  const lift = (value: unknown): unknown =>
    Array.isArray(value)
      ? value.map(lift)
      : (value as GraphTensor | null)?.graph === graph
        ? graph.lift(value as Tensor)
        : value;
  const outside = lift(initial) as T;
  return within(graph.outer, () => lifted(outside, make));
}
