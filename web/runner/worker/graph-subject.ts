// One of the program's graphs as the page knows it: its number, its nodes' lines, its feeds, and its values' caveats.
import type { Graph, GraphTensor } from '../../../js/index.js';
import { inputsOf, WatchedGraph, type Inspected, type Provenance } from '../../../js/inspect/index.js';
import { elementCount, shapeText, shortestFloat32, type NestedList } from '../../../js/inspect/portable.js';
import type { LoadedModel, Session } from '../../../js/inspect/portable.js';
import { outlineOf, type ModelOutline } from '../../model/outline.js';
import type { Feed } from '../protocol.js';
import { Origins } from './origins.js';

/** Longer feeds are not written out for editing. */
const MAX_FEED_TEXT_ELEMENTS = 400;

const ROLES = new Map([
  ['then_branch', 'true branch'],
  ['else_branch', 'false branch'],
  ['cond', 'condition'],
]);

function feedText(item: NestedList, isWide: boolean): string {
  if (Array.isArray(item)) return `[${item.map((each) => feedText(each, isWide)).join(', ')}]`;
  if (typeof item === 'string') return JSON.stringify(item);
  return String(typeof item === 'number' && !isWide ? shortestFloat32(item) : item);
}

export class GraphSubject extends WatchedGraph {
  readonly origins: Origins;
  /** The name of the last tensor that the program fetched. */
  lastFetched: string | undefined;
  /** Which trace of which `tf.function` it is. The function may get its name later. */
  trace: { of: { name: string }; number: number } | undefined;
  /** If it is the graph of a model from a file. */
  model: ModelOutline | undefined;

  constructor(
    readonly id: number,
    graph: Graph,
  ) {
    super(graph);
    this.origins = new Origins(graph);
  }

  standFor(model: LoadedModel, session: Session): void {
    this.model = outlineOf(model);
    this.runsIn(session);
  }

  /** A model's own come first. They need not be placeholders, and a file's placeholders need not be inputs. */
  protected override inputs(): GraphTensor[] {
    const { graph, model } = this;
    if (!model) return super.inputs();
    const own = [...model.inputs.values()].map((name) => graph.getTensorByName(name));
    // Such as the handle that chooses a training graph's dataset, which only ops that cannot run would read.
    const read = new Set(graph.getOperations().flatMap((op) => (op.unsupported ? [] : op.inputs)));
    return [...new Set([...own, ...inputsOf(graph).filter((input) => read.has(input))])];
  }

  override read(name: string): Inspected {
    try {
      return super.read(name);
    } catch (cause) {
      // An input that stands for a dataset is an op that cannot run, and all that it lacks is a feed.
      const input = this.model && this.inputs().find((tensor) => tensor === (cause as Error).cause);
      if (!input) throw cause;
      throw new Error(`The input '${input.name}' has not been fed. Give it a value under Feeds.`, { cause });
    }
  }

  get #outer(): GraphSubject | undefined {
    return this.owner?.graph as GraphSubject | undefined;
  }

  /** Such as "true branch of 'cond'". */
  get #part(): string {
    return `${ROLES.get(this.role) ?? this.role} of '${this.owner?.node ?? ''}'`;
  }

  get #runWord(): string {
    return this.graph.buildingFunction && !this.owner ? 'call' : 'run';
  }

  /** For the menu of graphs. */
  get title(): string {
    if (this.#outer) return `${this.#outer.title} › ${this.#part}`;
    const { trace } = this;
    if (trace?.of.name) return trace.number > 1 ? `${trace.of.name}, trace ${trace.number}` : trace.of.name;
    const kind = this.isNested ? 'Inner function' : this.graph.buildingFunction ? 'Function' : 'Graph';
    return `${this.model ? 'Model graph' : kind} ${this.id}`;
  }

  /** What holds for all its values. */
  get caveat(): string {
    if (!this.graph.buildingFunction || this.runs < 2) return '';
    return `This ran ${this.runs} times. Values are from its last ${this.#runWord}.`;
  }

  lineOf(node: string): number | undefined {
    return this.origins.lines[this.graph.getOperations().findIndex(({ name }) => name === node)];
  }

  /** Where its current run stands, from the inside out. A function that was copied into another is not `running`. */
  moment(running: GraphSubject | undefined): string[] {
    const { owner } = this;
    if (owner) {
      const place =
        this.role === 'body' ? `iteration ${owner.iteration} of '${owner.node}'` : `the ${this.#part}`;
      return [place, ...(this.#outer?.moment(running) ?? [])];
    }
    return this === running || !this.graph.buildingFunction
      ? [`${this.#runWord} ${this.runs} of ${this.title}`]
      : [];
  }

  /** What the user must be told of a value. Nothing, if it is the program's own. */
  caveatFor(provenance: Provenance): string {
    if (provenance.kind === 'program') return '';
    if (provenance.kind === 'edited') return 'This is your edited feed. The program did not use it.';
    if (provenance.kind === 'earlier')
      return `From ${this.#runWord} ${provenance.run} of ${this.runs}. The later ones did not compute it.`;
    const { isEdited, isDrawn, isAssigned } = provenance;
    return [
      isEdited
        ? 'Computed anew from your edited feed.'
        : 'Computed anew for the inspector: no value was kept from a run of the program.',
      isDrawn && 'It depends on a new random sample.',
      isAssigned && 'Its assignment ran on a copy of the variable.',
    ]
      .filter(Boolean)
      .join(' ');
  }

  describeFeeds(): Feed[] {
    const keys = new Map([...(this.model?.inputs ?? [])].map(([key, name]) => [name, key]));
    return this.feeds().map(({ tensor, value }): Feed => {
      const shape = value?.shape as number[] | undefined;
      const short = shape && elementCount(shape) <= MAX_FEED_TEXT_ELEMENTS ? value?.numpy() : undefined;
      return {
        name: tensor.name,
        key: keys.get(tensor.name),
        isScalar: tensor.shape?.length === 0,
        takes: `${tensor.dtype} ${shapeText(tensor.shape)}`,
        text: short ? feedText(short.tolist(), !(short.data instanceof Float32Array)) : '',
        fallback: shape
          ? `as the program fed it, with shape ${shapeText(shape)}`
          : tensor.op.type === 'PlaceholderWithDefault'
            ? 'its default'
            : null,
      };
    });
  }
}
