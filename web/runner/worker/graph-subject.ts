// One of the program's graphs: where its nodes came from, its session, its feeds, and its values on demand.
import { within } from '../../../js/runtime/context.js';
import { convert } from '../../../js/runtime/convert.js';
import { FailedPreconditionError } from '../../../js/base/errors.js';
import type { Graph } from '../../../js/runtime/graph.js';
import type { NDArray, NestedList } from '../../../js/tensor/ndarray.js';
import type { Tensor } from '../../../js/tensor/operand.js';
import type { GraphTensor, Operation } from '../../../js/runtime/operation.js';
import type { Session } from '../../../js/runtime/session.js';
import { areCompatible, shapeText } from '../../../js/base/shape.js';
import { tidy } from '../../../js/tensor/tidy.js';
import { shortestFloat32 } from '../../../js/io/common/float-digits.js';
import type { Typed } from '../literal.js';
import type { Feed } from '../protocol.js';
import { Held } from './held.js';
import { isPlaceholder, isVariable } from './op-kinds.js';
import { Origins } from './origins.js';
import { Probe, type ProgramState } from './probe.js';
import { capturesOf, tracedArguments } from './traced.js';

/** Longer feeds are not written out for editing. */
const MAX_FEED_TEXT_ELEMENTS = 400;

function feedText(item: NestedList, isWide: boolean): string {
  if (Array.isArray(item)) return `[${item.map((each) => feedText(each, isWide)).join(', ')}]`;
  if (typeof item === 'string') return JSON.stringify(item);
  return String(typeof item === 'number' && !isWide ? shortestFloat32(item) : item);
}

export class GraphSubject implements ProgramState {
  readonly origins: Origins;
  readonly probe: Probe;
  lastFetched: GraphTensor | undefined;
  /** The one that ran last or, once that has closed, what its variables held. */
  #session: Session | Map<Operation, NDArray | undefined> = new Map();
  readonly #programFeeds = new Map<GraphTensor, Held>();
  readonly #editedFeeds = new Map<GraphTensor, NDArray>();

  constructor(
    readonly id: number,
    readonly graph: Graph,
  ) {
    this.origins = new Origins(graph);
    this.probe = new Probe(graph, this);
  }

  /** False once the program has disposed of the graph. */
  get isAlive(): boolean {
    try {
      return this.graph.version >= 0;
    } catch {
      return false;
    }
  }

  ran(
    session: Session,
    fetches: readonly GraphTensor[],
    feeds: readonly (readonly [GraphTensor, Tensor])[],
  ): void {
    this.lastFetched = fetches.at(-1) ?? this.lastFetched;
    this.#session = session;
    this.probe.forgetDraws();
    // A placeholder keeps its last value, but any other tensor goes back to being computed.
    for (const [tensor, held] of this.#programFeeds) {
      if (isPlaceholder(tensor.op)) continue;
      held.release();
      this.#programFeeds.delete(tensor);
    }
    for (const [tensor, value] of feeds) {
      this.#programFeeds.get(tensor)?.release();
      this.#programFeeds.set(tensor, new Held(value));
    }
  }

  /** A function's placeholders are fed with the arguments that it is traced for. */
  keepArguments(): void {
    for (const [parameter, value] of tracedArguments(this.graph))
      if (!this.#programFeeds.has(parameter)) this.#programFeeds.set(parameter, new Held(value));
  }

  closing(session: Session): void {
    if (session !== this.#session || !this.isAlive) return;
    const variables = this.graph.getOperations().filter(isVariable);
    this.#session = new Map(variables.map((op) => [op, this.variable(op)]));
  }

  variable(op: Operation): NDArray | undefined {
    if (this.#session instanceof Map) return this.#session.get(op);
    try {
      return this.#session.run(op.outputs[0] as GraphTensor);
    } catch (error) {
      if (error instanceof FailedPreconditionError) return undefined;
      throw error;
    }
  }

  feed(tensor: GraphTensor): NDArray | undefined {
    return (
      this.#editedFeeds.get(tensor) ??
      this.#programFeeds.get(tensor)?.numpy() ??
      (isPlaceholder(tensor.op) ? capturesOf(this.graph).get(tensor)?.value() : undefined)
    );
  }

  /** Null goes back to what the program fed. A value that does not fit changes nothing. */
  editFeed(name: string, value: Typed | NDArray | null): void {
    const placeholder = this.graph.getTensorByName(name);
    if (value === null) {
      this.#editedFeeds.delete(placeholder);
    } else {
      const array = within(null, () => tidy(() => convert(value, { dtype: placeholder.dtype }).numpy()));
      if (!areCompatible(placeholder.shape, array.shape)) {
        throw new Error(
          `This value has shape ${shapeText(array.shape)}, but '${name}' takes ${shapeText(placeholder.shape)}.`,
        );
      }
      this.#editedFeeds.set(placeholder, array);
    }
    this.probe.forgetDraws();
  }

  feeds(): Feed[] {
    const captures = capturesOf(this.graph);
    const placeholders = this.graph
      .getOperations()
      .filter((op) => isPlaceholder(op) && !captures.has(op.outputs[0] as GraphTensor));
    return placeholders.flatMap((op) =>
      op.outputs.map((tensor): Feed => {
        const value = this.#programFeeds.get(tensor)?.numpy();
        const isShort = value && value.size <= MAX_FEED_TEXT_ELEMENTS;
        return {
          name: tensor.name,
          takes: `${tensor.dtype} ${shapeText(tensor.shape)}`,
          text: isShort ? feedText(value.tolist(), !(value.data instanceof Float32Array)) : '',
          fallback: value
            ? `as the program fed it, with shape ${shapeText(value.shape)}`
            : op.inputs.length
              ? 'its default'
              : null,
        };
      }),
    );
  }
}
