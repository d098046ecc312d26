// What is inside a <graph-view>: the tree, the drawing, the details and the inspector, kept in step.
import { nodeNameOf, outputIndexOf, type GraphDescription } from '../../model/graph.js';
import { failure, type ValueSource } from '../../model/value.js';
import { download, fill, html, iconButton, setAttributes, styleSheet, svg } from '../../ui/dom.js';
import type { CostMeasure, Costs, NodeSelection } from './types.js';
import { details, legend } from './details.js';
import { drawScene, type Marks } from './draw.js';
import drawingStyles from './drawing.css';
import { exportDrawing } from './export.js';
import { busiestStart, scopesToFold } from './first-view.js';
import styles from './graph.css';
import { HeatKey } from './heat-key.js';
import { Heat } from './heat.js';
import { ancestors, Hierarchy, SMALL_GRAPH, type Item } from './hierarchy.js';
import { startWorker } from './layout-client.js';
import type { Rectangle } from './layout-types.js';
import { boxOf, buildScene, type Scene } from './scene.js';
import { ScopeTree } from './tree.js';
import { Viewport, ZOOM_STEP } from './viewport.js';

export interface GraphState {
  description: GraphDescription | null;
  source: ValueSource | null;
  costs: Costs | null;
  costMeasure: CostMeasure;
  selected: string | null;
  /** Counts the calls of `select`, so that selecting a node again goes back to it. */
  selections: number;
}

const sheet = styleSheet(styles + drawingStyles);
const NO_NODES = { nodes: [] };
const STAGE_LABEL =
  'Graph drawing. Arrow keys pan, plus and minus zoom, and 0 fits it. The scope tree lists its nodes.';

export class GraphPanel {
  #state: GraphState = {
    description: null,
    source: null,
    costs: null,
    costMeasure: 'time',
    selected: null,
    selections: 0,
  };
  #hierarchy = new Hierarchy(NO_NODES);
  #firstUnfolded = new Set<string>();
  /** The user's choices, by id. They outlast a graph that is replaced by a similar one. */
  readonly #folds = new Map<string, boolean>();
  #scene: Scene = { boxes: new Map(), edges: [], width: 0, height: 0 };
  #marks: Marks = { selected: undefined, heat: new Heat(this.#hierarchy) };
  /** The part of the scene that is in the page. */
  #drawn: Rectangle | null = null;
  #frame = 0;
  #layouts = 0;
  #layingOut = Promise.resolve();
  #readings = 0;

  readonly #canvas = svg('g');
  readonly #stage = html(
    'div',
    { class: 'stage', tabindex: 0, role: 'application', 'aria-label': STAGE_LABEL },
    svg('svg', { 'aria-hidden': true }, this.#canvas),
  );
  readonly #message = html('p', { class: 'message', role: 'status' });
  readonly #details = html('div', {
    class: 'details',
    tabindex: 0,
    role: 'group',
    'aria-label': 'Selected node',
    'aria-live': 'polite',
  });
  readonly #heatKey: HeatKey;
  readonly #main = html('div', { class: 'main' });
  readonly #inspector = html('tensor-view', {}, 'Select a node to see its value.');
  readonly #viewport = new Viewport(
    this.#stage,
    () => (this.#frame ||= requestAnimationFrame(() => this.#draw())),
  );
  readonly #tree = new ScopeTree({
    isUnfolded: (item) => this.#isUnfolded(item),
    toggle: (item) => this.#toggle(item),
    activate: (item) => this.#activate(item),
    costOf: (item) => this.#marks.heat.brief(item),
  });

  constructor(
    private readonly root: ShadowRoot,
    private readonly onSelect: (selection: NodeSelection) => void,
    onMeasure: (measure: CostMeasure) => void,
  ) {
    this.#heatKey = new HeatKey(onMeasure, (name) => this.#choose(name));
    void startWorker();
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    fill(this.#main, this.#tree.element, html('div', { class: 'scene' }, this.#stage, this.#tools()));
    root.append(this.#message, this.#main, this.#heatKey.element, this.#details);
    this.#stage.onclick = (event) => this.#click(event.target as Element);
    this.#main.onkeydown = ({ key }) => void (key === 'Escape' && this.#choose(null));
    new ResizeObserver(() => this.#reframe()).observe(this.#stage);
  }

  #tools(): HTMLElement {
    const viewport = this.#viewport;
    return html(
      'div',
      { class: 'tools' },
      iconButton('Show or hide the scope tree', 'M2 3h12v10H2zM6 3v10', () =>
        this.#main.classList.toggle('flipped'),
      ),
      iconButton('Zoom in', 'M3 8h10M8 3v10', () => viewport.zoom(ZOOM_STEP)),
      iconButton('Zoom out', 'M3 8h10', () => viewport.zoom(1 / ZOOM_STEP)),
      iconButton('Fit', 'M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4', () => this.fit()),
      iconButton('Unfold all', 'M4.5 5.5L8 2l3.5 3.5M4.5 10.5L8 14l3.5-3.5', () => this.#foldAll(true)),
      iconButton('Fold all', 'M4.5 2.5L8 6l3.5-3.5M4.5 13.5L8 10l3.5 3.5', () => this.#foldAll(false)),
      iconButton('Save as SVG', 'M8 2v8M5 7l3 3l3-3M3 13h10', () => void this.#download()),
    );
  }

  show(state: GraphState): void {
    const before = this.#state;
    this.#state = state;
    const isNewGraph = state.description !== before.description;
    if (isNewGraph) this.#replaceGraph(state.description ?? NO_NODES);
    const selected = this.#hierarchy.items.get(nodeNameOf(state.selected ?? ''));
    this.#marks = { selected, heat: new Heat(this.#hierarchy, state.costs, state.costMeasure) };
    this.#heatKey.show(this.#marks.heat);

    const target = state.selections === before.selections ? undefined : selected;
    // A folded scope stands for the node that has its name.
    const hiding = (target ? ancestors(target) : []).filter(
      (scope) => scope.node !== target?.node && !this.#isUnfolded(scope),
    );
    for (const scope of hiding) this.#folds.set(scope.id, true);
    if (isNewGraph || hiding.length) this.#layOut();
    if (target) void this.#layingOut.then(() => this.#reveal(target));

    const isEmpty = !this.#hierarchy.nodes.length;
    this.#main.hidden = this.#details.hidden = isEmpty;
    if (isEmpty || isNewGraph)
      this.#say(isEmpty ? (state.description ? 'This graph has no nodes.' : 'No graph yet.') : '');
    this.#showSelection();
    void this.#inspect();
  }

  #say(text: string): void {
    fill(this.#message, text).hidden = !text;
  }

  #replaceGraph(description: GraphDescription): void {
    const hierarchy = new Hierarchy(description);
    if (!hierarchy.resembles(this.#hierarchy)) {
      this.#folds.clear();
      this.#viewport.isMoved = false;
    }
    this.#hierarchy = hierarchy;
    this.#firstUnfolded = hierarchy.firstUnfolded();
  }

  #showSelection(): void {
    const { selected, heat } = this.#marks;
    const node = selected?.node;
    const hadFocus = this.#details.matches(':focus-within');
    const consumers = this.#hierarchy.consumers.get(node?.name ?? '') ?? [];
    fill(
      this.#details,
      ...(node ? details(node, consumers, heat.full(selected), (name) => this.#choose(name)) : legend()),
    );
    if (hadFocus) this.#details.focus();
    this.#showTree();
    this.#redraw();
  }

  #showTree(): void {
    const { selected } = this.#marks;
    const folded = selected && ancestors(selected).findLast((scope) => !this.#isUnfolded(scope));
    this.#tree.show(this.#hierarchy.root, folded ?? selected);
  }

  #selection(name: string | null): NodeSelection {
    const node = this.#hierarchy.items.get(nodeNameOf(name ?? ''))?.node ?? null;
    const index = outputIndexOf(name ?? '');
    return { node, tensor: node?.outputs[index] ? `${node.name}:${index}` : null };
  }

  async #inspect(): Promise<void> {
    const { source, selected } = this.#state;
    const turn = ++this.#readings;
    this.root.host.toggleAttribute('inspecting', Boolean(source));
    if (!source) return this.#inspector.remove();
    if (!this.#inspector.isConnected) this.root.append(this.#inspector);
    const { node, tensor } = this.#selection(selected);
    const reading = tensor
      ? await source(tensor).catch(failure)
      : node && failure('This op is run for its effect, and has no value.');
    if (turn === this.#readings)
      Object.assign(this.#inspector, { name: tensor ?? node?.name ?? '', tensor: reading });
  }

  // ---- What the reader does

  #choose(name: string | null): void {
    this.onSelect(this.#selection(name));
  }

  #click(target: Element): void {
    if (this.#viewport.wasDragged) return;
    const item = this.#hierarchy.items.get(target.closest('[data-id]')?.getAttribute('data-id') ?? '');
    if (!item) this.#choose(null);
    else if (target.closest('[data-toggle]')) this.#toggle(item);
    else this.#activate(item);
  }

  #activate(item: Item): void {
    if (item.node) this.#choose(item.node.name);
    else this.#toggle(item);
  }

  #isUnfolded(item: Item): boolean {
    return item.children.length > 0 && (this.#folds.get(item.id) ?? this.#firstUnfolded.has(item.id));
  }

  #toggle(item: Item): void {
    this.#folds.set(item.id, !this.#isUnfolded(item));
    this.#showTree();
    this.#layOut(item);
  }

  #foldAll(unfolded: boolean): void {
    for (const [id, item] of this.#hierarchy.items) if (item.children.length) this.#folds.set(id, unfolded);
    this.#viewport.isMoved = false;
    this.#showTree();
    this.#layOut();
  }

  fit(): void {
    this.#viewport.isMoved = !this.#viewport.fitsLegibly;
    this.#viewport.fit();
  }

  async toSVG(): Promise<string> {
    await this.#layingOut;
    return exportDrawing(drawScene(this.#scene, this.#marks), this.#scene, this.root);
  }

  async #download(): Promise<void> {
    download(await this.toSVG(), 'graph.svg', 'image/svg+xml');
  }

  // ---- Layout and drawing

  /** `anchor` stays where it is on the screen. Layouts run one at a time, and skip those that are out of date. */
  #layOut(anchor?: Item): void {
    const turn = ++this.#layouts;
    this.#stage.ariaBusy = 'true';
    this.#layingOut = this.#layingOut.then(async () => {
      if (turn !== this.#layouts) return;
      try {
        const build = (): Promise<Scene> => buildScene(this.#hierarchy, (item) => this.#isUnfolded(item));
        let scene = await build();
        while (turn === this.#layouts && this.#narrow(scene)) scene = await build();
        if (turn === this.#layouts) this.#adopt(scene, anchor);
      } catch (error) {
        this.#say(`The graph could not be laid out: ${failure(error).message}`);
      }
      if (turn === this.#layouts) this.#stage.ariaBusy = 'false';
    });
  }

  /** Folds a level of a large graph whose first drawing has come out too wide, and says whether it did. */
  #narrow(scene: Scene): boolean {
    if (this.#folds.size || this.#hierarchy.nodes.length <= SMALL_GRAPH) return false;
    const folded = scopesToFold(scene).filter(({ id }) => this.#firstUnfolded.delete(id));
    if (folded.length) this.#showTree();
    return folded.length > 0;
  }

  #adopt(scene: Scene, anchor: Item | undefined): void {
    const viewport = this.#viewport;
    const [before, after] = [this.#scene, scene].map(({ boxes }) => anchor && boxes.get(anchor));
    this.#scene = viewport.content = scene;
    if (before && after && (viewport.isMoved || !viewport.fitsLegibly)) {
      const shift = before.x + before.width / 2 - after.x - after.width / 2;
      viewport.pan(shift * viewport.scale, (before.y - after.y) * viewport.scale);
      viewport.reveal({ x: after.x + after.width / 2, y: after.y, width: 0, height: 40 });
    }
    this.#reframe();
    this.#redraw();
  }

  #reframe(): void {
    const { nodes, items } = this.#hierarchy;
    const first = nodes.find((node) => node.kind === 'placeholder') ?? nodes[0];
    const start = boxOf(this.#scene.boxes, this.#marks.selected ?? items.get(first?.name ?? ''));
    if (start && !this.#viewport.isMoved)
      this.#viewport.frame(this.#marks.selected ? start : busiestStart(this.#scene, start));
    this.#draw();
  }

  #reveal(item: Item): void {
    const box = boxOf(this.#scene.boxes, item);
    if (box) this.#viewport.reveal(box);
  }

  #redraw(): void {
    this.#drawn = null;
    // Until the layout is done, the last drawing stays as it is.
    if (this.#scene.boxes.has(this.#hierarchy.root.children[0] as Item)) this.#draw();
  }

  /** Draws somewhat more than is in view, so that most frames of a pan only move what is there. */
  #draw(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { x, y, scale, region } = this.#viewport;
    setAttributes(this.#canvas, { transform: `translate(${x} ${y}) scale(${scale})` });
    const drawn = this.#drawn;
    const isCovered =
      drawn &&
      drawn.width < 2.5 * region.width &&
      drawn.x <= region.x &&
      drawn.y <= region.y &&
      drawn.x + drawn.width >= region.x + region.width &&
      drawn.y + drawn.height >= region.y + region.height;
    if (isCovered) return;
    const { width, height } = region;
    this.#drawn = {
      x: region.x - width / 3,
      y: region.y - height / 3,
      width: (width * 5) / 3,
      height: (height * 5) / 3,
    };
    fill(this.#canvas, drawScene(this.#scene, this.#marks, this.#drawn));
  }
}
