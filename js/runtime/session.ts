import { blamed } from '../base/blame.js';
import { runInside, type Entered } from '../base/contexts.js';
import { Composite } from '../tensor/composite.js';
import { context, within } from './context.js';
import { convert } from './convert.js';
import { getDefaultGraph } from './default-graph.js';
import { describe } from '../base/describe.js';
import { isDType } from '../base/dtypes.js';
import { checked, engine, f64, readArray, takeResults, type Pointer } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import { Graph } from './graph.js';
import { quietly } from './host.js';
import { DISPOSE } from '../base/dispose.js';
import { Handle } from '../memory/handle.js';
import { CallSignature } from '../tensor/keywords.js';
import { NDArray } from '../tensor/ndarray.js';
import { flattenNest, isPlainObject, packNest, type Nest } from '../base/nest.js';
import { isMap } from '../base/realms.js';
import { watching } from './observer.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { GraphTensor, Operation } from './operation.js';
import { staged, stageDoubles } from '../engine/stage.js';
import { withTemporaries } from '../tensor/ownership.js';
import { withAllPinned } from '../memory/pin.js';

export type Fetch = Operand | Operation | Composite | string;
/** Values for tensors of the graph: a Map, an array of pairs, or an object keyed by tensor name. */
export type FeedDict =
  Iterable<readonly [Operand | Composite | string, unknown]> | Readonly<Record<string, TensorLike>>;

/** What `run` gives: an array for a tensor and null for an op, nested as the fetches were. */
export type Fetched<F> = F extends Operation
  ? null
  : F extends Operand | string
    ? NDArray
    : F extends Composite
      ? ReturnType<F['fetched']>
      : { -readonly [K in keyof F]: Fetched<F[K]> };

/** What one node cost in a profiled run. */
export interface NodeCost {
  name: string;
  type: string;
  milliseconds: number;
  /** Of the outputs that it wrote. */
  bytes: number;
}

export interface SessionOptions {
  target?: string;
  graph?: Graph;
  config?: unknown;
}

const CONSTRUCTOR = new CallSignature('Session(target?, graph?, config*?)');
const RUN = new CallSignature('run(fetches*, feedDict*?)');

function feedEntries(feedDict: unknown): unknown[] {
  if (isPlainObject(feedDict)) {
    if ('feed_dict' in feedDict)
      throw new InvalidArgumentError("run: there is no parameter 'feed_dict'. Did you mean 'feedDict'?");
    // A tensor used as a computed key arrives as its text.
    return Object.entries(feedDict).map(([key, value]) => [
      /^(?:Tensor\("|<tf.Variable ')(.+?)["']/.exec(key)?.[1] ?? key,
      value,
    ]);
  }
  return isMap(feedDict) || Array.isArray(feedDict) ? [...(feedDict as unknown[])] : [feedDict];
}

/**
 * Runs parts of a graph. Each session has its own values for the graph's variables.
 * @example
 * const graph = new tf.Graph();
 * const y = graph.asDefault(() => tf.compat.v1.placeholder(tf.float32, [], { name: 'x' }).mul(2));
 * new tf.compat.v1.Session({ graph }).run(y, { feedDict: { 'x:0': 3 } }); // 6
 */
export class Session {
  readonly graph: Graph;
  readonly #handle: Handle;
  #isFork = false;

  constructor(
    target?: string | SessionOptions | null,
    graph?: Graph | SessionOptions | null,
    config?: unknown,
  );
  constructor(...args: unknown[]) {
    const [target = '', graph = getDefaultGraph()] = CONSTRUCTOR.bind(args);
    if (target !== '' || !(graph instanceof Graph)) {
      throw new InvalidArgumentError(
        `Session: to choose a graph, pass { graph }; ${describe(target === '' ? graph : target)} does not belong here`,
      );
    }
    this.graph = graph;
    this.#handle = new Handle(
      engine.makeSession(graph.pointer),
      'this session is closed. Make a new one, and initialise its variables again',
    );
  }

  /** @internal */
  get pointer(): Pointer {
    return this.#handle.pointer;
  }

  /** Computes the fetches, running only the ops that they need. Any tensor can be fed. */
  run<const F extends Nest<Fetch>>(
    fetches: F,
    feedDict?: FeedDict | null | { feedDict?: FeedDict | null },
  ): Fetched<F>;
  run(...args: unknown[]): unknown {
    const [fetches, feedDict = []] = RUN.bind(args);
    const leaves = flattenNest(fetches).map((leaf) =>
      leaf instanceof Composite ? leaf : this.graph.asGraphElement(leaf),
    );
    const elements = leaves.flatMap((leaf) =>
      leaf instanceof Composite ? leaf.components().map((part) => this.graph.asGraphElement(part)) : leaf,
    );
    const values = this.#compute(elements, feedDict).values();
    const next = (): NDArray => values.next().value as NDArray;
    return packNest(
      fetches,
      leaves.map((leaf) =>
        leaf instanceof Operation
          ? null
          : leaf instanceof Composite
            ? leaf.fetched(leaf.components().map(next))
            : next(),
      ),
    );
  }

  /**
   * Runs like `run`, and returns the cost of each node that ran, slowest first. The time of a convolution or matmul
   * includes the ops fused into it. Run once beforehand to leave out the packing of weights.
   */
  profile(fetches: Nest<Fetch>, feedDict?: FeedDict | null | { feedDict?: FeedDict | null }): NodeCost[];
  profile(...args: unknown[]): NodeCost[] {
    const operations = this.graph.getOperations();
    return staged(() => {
      const costs = stageDoubles(new Array<number>(3 * operations.length).fill(0));
      engine.profileSession(this.pointer, costs);
      try {
        (this.run as (...given: unknown[]) => unknown)(...args);
      } finally {
        engine.profileSession(this.pointer, 0);
      }
      return operations
        .flatMap(({ name, type }, id) => {
          const [milliseconds = 0, bytes = 0, runs] = readArray(costs + 24 * id, 3, 8, f64);
          return runs ? { name, type, milliseconds, bytes } : [];
        })
        .sort((a, b) => b.milliseconds - a.milliseconds);
    });
  }

  /** @internal A session that starts with this one's variables, and whose runs print and summarise nothing. */
  fork(): Session {
    const fork = new Session({ graph: this.graph });
    fork.#isFork = true;
    checked(engine.copyVariables(fork.pointer, this.pointer));
    return fork;
  }

  #compute(elements: (GraphTensor | Operation)[], feedDict: unknown): NDArray[] {
    const fetches = elements.filter((element) => element instanceof GraphTensor);
    const targets = elements.filter((element) => element instanceof Operation);
    const results = withTemporaries(() => {
      const feeds = within(null, () => feedEntries(feedDict).flatMap((entry) => this.#feeds(entry)));
      const items = [
        ...fetches,
        ...feeds.map(([tensor]) => tensor),
        ...feeds.map(([, value]) => value),
        ...targets.map(({ pointer }) => pointer),
      ];
      const run = (list: Pointer): void =>
        engine.runSession(this.pointer, list, fetches.length, feeds.length, targets.length);
      watching.observer?.running(this, fetches);
      withAllPinned(items, this.#isFork ? (list) => quietly(() => run(list)) : run);
      return takeResults();
    });
    try {
      return results.map((result) => NDArray.from(result));
    } finally {
      for (const result of results) engine.release(result);
    }
  }

  #feeds(entry: unknown): [GraphTensor, Tensor][] {
    if (!Array.isArray(entry) || entry.length !== 2) {
      throw new InvalidArgumentError(
        `run: feedDict must be a Map, an array of [tensor, value] pairs or an object keyed by tensor name, not ${describe(entry)}`,
      );
    }
    const [key, value] = entry as unknown[];
    if (key instanceof Composite) {
      const values = key.fed(value);
      return key.components().flatMap((part, i) => this.#feeds([part, values[i]]));
    }
    const element = this.graph.asGraphElement(
      typeof key === 'string' ? this.graph.getTensorByName(key) : key,
    );
    if (element instanceof Operation)
      throw new InvalidArgumentError(`run: '${element.name}' is an op; feed one of its outputs`);
    try {
      if (value instanceof Operand && 'graph' in value)
        throw new InvalidArgumentError('a feed is a value, such as an array, and not a tensor of a graph');
      const tensor = convert(value as TensorLike, isDType(element.dtype) ? { dtype: element.dtype } : {});
      return element.feedsFor?.(tensor) ?? [[element, tensor]];
    } catch (error) {
      throw blamed(`cannot feed '${element.name}'`, error);
    }
  }

  /** Runs `body` with this as the session that `eval` and `op.run` use. */
  asDefault<R>(body: (session: this) => R): R {
    return runInside('asDefault', this.enterAsDefault(), body);
  }

  /** @internal */
  enterAsDefault(): Entered<this> {
    const outer = context.session;
    context.session = this;
    return {
      value: this,
      undo() {
        context.session = outer;
      },
    };
  }

  /** Frees the variables' values now. This is never required. */
  close(): void {
    if (context.session === this) context.session = null;
    if (!this.#handle.isReleased) watching.observer?.closing(this);
    this.#handle.release();
  }

  [DISPOSE](): void {
    this.close();
  }
}

/** A session that is the default one until it is closed. */
export class InteractiveSession extends Session {
  constructor(...args: ConstructorParameters<typeof Session>) {
    super(...args);
    context.session = this;
  }
}

/** The session that `eval` and `run` use when given none, or null. */
export const getDefaultSession = (): Session | null => context.session;
