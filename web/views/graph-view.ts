import type { FeedDict, Graph, LoadedModel, Session } from '../../js/inspect/portable.js';
import { describeGraph, nodeNameOf, type GraphDescription } from '../model/graph.js';
import { outlineOf } from '../model/outline.js';
import { sessionSource } from '../model/session-source.js';
import type { ValueSource } from '../model/value.js';
import type { GraphPanel } from './graph/panel.js';
import type { CostMeasure, Costs } from './graph/types.js';
import { View } from './view.js';

/** Draws a graph with its name scopes as boxes that fold. With a session, it shows the selected node's value. */
export class GraphView extends View<GraphPanel> {
  #graph: Graph | null = null;
  #model: LoadedModel | null = null;
  #description: GraphDescription | null = null;
  #session: Session | null = null;
  #feedDict: FeedDict | null = null;
  #source: ValueSource | null = null;
  #costs: Costs | null = null;
  #costMeasure: CostMeasure = 'time';
  #selected: string | null = null;
  #selections = 0;

  /** It is read at once: call `refresh` after adding ops. */
  get graph(): Graph | null {
    return this.#graph;
  }

  set graph(graph: Graph | null) {
    this.description = graph ? describeGraph(graph) : null;
    this.#graph = graph;
  }

  /** What `tf.io.loadModel` gave, in place of `graph` and `session`. `feedDict` and `select` then take its names too. */
  get model(): LoadedModel | null {
    return this.#model;
  }

  set model(model: LoadedModel | null) {
    this.description = model && { ...describeGraph(model.graph), ...outlineOf(model).drawn };
    this.#model = model;
    this.session = model?.session ?? null;
  }

  /** The graph as plain data, in place of `graph`. */
  get description(): GraphDescription | null {
    return this.#description;
  }

  set description(description: GraphDescription | null) {
    this.#graph = this.#model = null;
    this.#description = description;
    if (!this.#has(this.#selected)) this.#selected = null;
    this.changed();
  }

  /** Computes the selected node's value. Its graph is shown, if no other is. */
  get session(): Session | null {
    return this.#session;
  }

  set session(session: Session | null) {
    this.#session = session;
    if (session && !this.#description) this.graph = session.graph;
    this.source = session && sessionSource(session, this.#feedDict ?? [], this.#model);
  }

  /** Values for the session's placeholders, as `sess.run` takes them. */
  get feedDict(): FeedDict | null {
    return this.#feedDict;
  }

  set feedDict(feedDict: FeedDict | null) {
    this.#feedDict = feedDict;
    if (this.#session) this.source = sessionSource(this.#session, feedDict ?? [], this.#model);
  }

  /** Gives values by name, in place of `session`. */
  get source(): ValueSource | null {
    return this.#source;
  }

  set source(source: ValueSource | null) {
    this.#source = source;
    this.changed();
  }

  /** The result of `sess.profile`. Nodes and folded scopes are then coloured by their share of the cost. */
  get costs(): Costs | null {
    return this.#costs;
  }

  set costs(costs: Costs | null) {
    this.#costs = costs;
    this.changed();
  }

  /** What the colours measure. The user can change it. */
  get costMeasure(): CostMeasure {
    return this.#costMeasure;
  }

  set costMeasure(measure: CostMeasure) {
    if (!['time', 'bytes'].includes(measure))
      throw new TypeError(`graph-view: costMeasure is 'time' or 'bytes', not '${measure}'`);
    this.#costMeasure = measure;
    this.changed();
  }

  /** The name of the selected node or tensor. */
  get selected(): string | null {
    return this.#selected;
  }

  #has(name: string | null): boolean {
    const wanted = name && nodeNameOf(name);
    return this.#description?.nodes.some((node) => node.name === wanted) ?? false;
  }

  /** Selects a node or a tensor, and unfolds and pans to it. It gives false for an unknown name, and fires no event. */
  select(given: string | null): boolean {
    const name = (given && this.#model && outlineOf(this.#model).aliases.get(given)) ?? given;
    if (name !== null && !this.#has(name)) return false;
    this.#selected = name;
    this.#selections++;
    this.changed();
    return true;
  }

  /** Reads the graph and the selected value again. */
  refresh(): void {
    if (this.#model) this.model = this.#model;
    if (this.#graph) this.#description = describeGraph(this.#graph);
    this.changed();
  }

  /** Brings the whole graph into view. */
  fit(): void {
    this.panel?.fit();
  }

  /** The drawing as it is folded now, as the text of an SVG file. */
  async toSVG(): Promise<string> {
    const panel = await this.loaded();
    return panel.toSVG();
  }

  /** @internal */
  protected async load(root: ShadowRoot): Promise<GraphPanel> {
    return new (await import('./graph/panel.js')).GraphPanel(
      root,
      (detail) => {
        this.select(detail.tensor ?? detail.node?.name ?? null);
        this.dispatchEvent(new CustomEvent('nodeselect', { detail, bubbles: true, composed: true }));
      },
      (measure) => (this.costMeasure = measure),
    );
  }

  /** @internal */
  protected show(panel: GraphPanel): void {
    panel.show({
      description: this.#description,
      source: this.#source,
      costs: this.#costs,
      costMeasure: this.#costMeasure,
      selected: this.#selected,
      selections: this.#selections,
    });
  }
}
