// The graph, the feeds and the inspector of a run, kept in step with each other.
import { nodeNameOf, outputIndexOf, tensorNamesOf, type NodeDescription } from '../model/graph.js';
import { failure, type Reading } from '../model/value.js';
import { Downloads } from '../open/downloads.js';
import type { Drawing, NamedValue, NaNReport, Place, Printed } from '../runner/protocol.js';
import type { Run } from '../runner/runner.js';
import '../views/define.js';
import { button, html } from '../ui/dom.js';
import { bar, pane } from './panes.js';
import { Profiler } from './profiler.js';
import { splitter } from './splitter.js';
import { FeedsPane } from './feeds-pane.js';
import { lookupBox } from './lookup.js';
import { NaNFinder } from './nan-finder.js';
import { StaleNotice } from './stale-notice.js';

const BUSY_AFTER_MS = 400;
const FEW_ROWS = 8;

const isLarge = (value: Reading | undefined): boolean =>
  value?.kind === 'dense' && value.shape.filter((size) => size > FEW_ROWS).length > 1;

/** A layer goes by several names, and the shortest is the one to offer. */
const plainNames = (aliases: Drawing['aliases']): string[] =>
  [...(aliases?.keys() ?? [])].filter((name) => !/\/|:0$/.test(name));

export interface ExplorerOptions {
  hasGraph: boolean;
  /** The line that made what is shown. `isPicked` if the visitor has just chosen it. */
  onOrigin: (line: number | undefined, isPicked: boolean) => void;
}

export class Explorer {
  readonly panes: HTMLElement[];
  readonly #graph = html('graph-view');
  readonly #hint = html('p');
  readonly #tensor = html('tensor-view', {}, this.#hint);
  readonly #menu = html('select', { 'aria-label': 'Graph' });
  readonly #message = html('p', { class: 'message', role: 'status' });
  readonly feeds = new FeedsPane({
    run: () => this.#run,
    onChanging: () => this.#nanFinder.forget(),
    onChanged: () => {
      this.#isPinned = false;
      this.#show(this.#picked ?? this.#drawing?.highlight);
      this.#profiler.measure();
    },
  });
  /** Says so when the value on show is not the program's own, from its latest run. */
  readonly #caveat = html('p', { class: 'message caveat', role: 'status' });
  readonly #staleGraph = new StaleNotice('graph');
  readonly #staleValue = new StaleNotice('value');
  readonly #inspector = pane('inspector', this.#staleValue.element, this.#caveat, this.#tensor);
  readonly #lookup = lookupBox(
    () =>
      this.#drawings.flatMap(({ graph, aliases }) => [
        ...new Set([...plainNames(aliases), ...graph.nodes.flatMap(tensorNamesOf)]),
      ]),
    (name) => void this.#lookUp(name),
  );
  readonly #downloads = new Downloads(
    () => this.#run,
    (message) => this.#say(message),
  );
  readonly #profiler = new Profiler(this.#graph, () => this.#node(this.#picked)?.name);
  readonly #nanFinder = new NaNFinder({
    ask: () => this.#drawing && this.#run?.ask('firstNaN', this.#drawing.id),
    show: (report, shown) => this.#showNaN(report, shown),
  });
  #run: Run | undefined;
  #drawings: Drawing[] = [];
  #drawing: Drawing | undefined;
  /** The name that the visitor chose, which is looked for again after the next run. */
  #picked: string | undefined;
  /** The visitor has opened a printed value of this run, which nothing should replace. */
  #isPinned = false;
  #lastPrinted: Printed | undefined;
  /** What is on show came from the run before. */
  #isStale = false;
  /** The run that answers is not of the program in the editor, which could not be started. */
  #isRunOutdated = false;
  /** Counts what the inspector was asked to show, so that a late answer is dropped. */
  #turn = 0;

  constructor(private readonly options: ExplorerOptions) {
    const tools = bar(
      this.#menu,
      this.#lookup.box,
      this.#nanFinder.button,
      this.#profiler.toggle,
      this.#downloads.box,
    );
    const graph = pane(
      'graph',
      tools,
      this.#staleGraph.element,
      this.#message,
      this.#nanFinder.message,
      this.#profiler.message,
      this.#graph,
    );
    this.panes = options.hasGraph
      ? [graph, splitter('Top of the inspector', 'horizontal', 68), this.#inspector]
      : [this.#inspector];
    this.#menu.onchange = () => {
      this.#present(this.#drawings[this.#menu.selectedIndex]);
      this.#show(this.#drawing?.highlight);
    };
    this.#graph.addEventListener('nodeselect', ({ detail: { node, tensor } }) => {
      this.#pick(tensor ?? node?.name);
    });
  }

  setLookupHint(hint: string): void {
    this.#lookup.input.placeholder = hint;
  }

  clear(): void {
    this.#run = this.#picked = undefined;
    this.#lookup.input.value = '';
    this.#isRunOutdated = false;
    this.#nanFinder.forget();
    this.draw([]);
    this.#showHint('Run the program to see its tensors.');
  }

  #markStale(): void {
    this.#staleGraph.set(Boolean(this.#drawing));
    this.#staleValue.set(Boolean(this.#tensor.tensor));
  }

  /** The program has changed, and no run of it follows. */
  outdate(): void {
    this.#isRunOutdated = true;
    this.#markStale();
  }

  /** What is on show stays, marked, until the new run has something to replace it with. */
  attach(run: Run): void {
    this.#run = run;
    this.#nanFinder.forget();
    this.#isPinned = false;
    this.#isStale = true;
    this.#isRunOutdated = false;
    this.#markStale();
    this.feeds.suspend();
    this.#lastPrinted = undefined;
    this.#turn++;
    delete this.#inspector.dataset.showing;
  }

  /** What the program worked on last comes first. */
  draw(drawings: Drawing[]): void {
    const shown = this.#isStale ? undefined : drawings.find(({ id }) => id === this.#drawing?.id);
    this.#isStale = false;
    this.feeds.resume();
    this.#staleGraph.set(this.#isRunOutdated && drawings.length > 0);
    this.#drawings = drawings;
    this.#menu.replaceChildren(...drawings.map(({ title }) => new Option(title)));
    this.#menu.hidden = drawings.length < 2;
    this.#present(this.#picked && shown ? shown : drawings[0]);
  }

  /** Shows what a running program has just printed, unless the visitor is looking at something else. */
  follow(printed: Printed): void {
    this.#lastPrinted = printed;
    if (!this.#isPinned && !this.#picked)
      this.#display(printed.place?.name ?? 'printed value', printed.value);
  }

  finish(): void {
    this.#profiler.measure();
    if (this.#isPinned) return;
    if (!this.#node(this.#picked)) this.#picked = undefined;
    const name = this.#picked ?? this.#drawing?.highlight;
    if (name) this.#show(name);
    else if (!this.#lastPrinted) this.#showHint('This program made no tensors.');
  }

  /** An eager node may have been renamed since the place was noted. */
  #current(place: Place | undefined): Place | undefined {
    const node = this.#drawings.find(({ id }) => id === place?.drawing)?.graph.nodes[place?.node ?? -1];
    return place && node && !this.#isStale
      ? { ...place, name: `${node.name}:${outputIndexOf(place.name)}` }
      : place;
  }

  open({ place: noted, value }: Printed): void {
    const place = this.#current(noted);
    const drawing = this.#drawings.find(({ id }) => id === place?.drawing);
    if (drawing && drawing !== this.#drawing) this.#present(drawing);
    if (value) {
      this.#isPinned = true;
      this.#picked = place?.name;
      this.#point(place?.name, true);
      this.#display(place?.name ?? 'printed value', value);
    } else {
      this.#pick(place?.name);
    }
    this.#inspector.scrollIntoView({ block: 'nearest' });
  }

  #present(drawing: Drawing | undefined): void {
    const isSame = drawing && JSON.stringify(drawing.graph) === JSON.stringify(this.#drawing?.graph);
    this.#drawing = drawing;
    this.#nanFinder.doubt();
    if (this.options.hasGraph && !isSame) this.#graph.description = drawing?.graph ?? null;
    this.#menu.selectedIndex = drawing ? this.#drawings.indexOf(drawing) : -1;
    this.#say(drawing?.caveat ?? '');
    this.#downloads.offerGraph(drawing);
    this.#profiler.offer(this.#run, drawing?.id);
    this.feeds.show(this.options.hasGraph ? drawing : undefined);
  }

  #node(name: string | undefined): NodeDescription | undefined {
    const wanted = name && nodeNameOf(name);
    return this.#drawing?.graph.nodes.find((node) => node.name === wanted);
  }

  #say(...message: (string | Node)[]): void {
    this.#message.replaceChildren(...message.filter(Boolean));
  }

  #pick(name: string | undefined): void {
    this.#picked = name;
    this.#isPinned = false;
    this.#say(this.#drawing?.caveat ?? '');
    this.#show(name, true);
  }

  /** Marks a node in the graph, and its line in the editor. */
  #point(name: string | undefined, isPicked: boolean): void {
    if (this.options.hasGraph && this.#picked === name) this.#graph.select(name ?? null);
    this.options.onOrigin(this.#node(name)?.line, isPicked);
  }

  #display(name: string, value: Reading | undefined, caveat = ''): void {
    this.#turn++;
    this.#caveat.textContent = caveat;
    this.#staleValue.set(this.#isRunOutdated && Boolean(value));
    this.#tensor.name = name;
    this.#tensor.tensor = value ?? null;
    this.#downloads.offerTensor(name, value);
    // The drawing keeps its size while the visitor picks from it.
    if (!this.#picked) this.#inspector.classList.toggle('large', isLarge(value));
    this.#inspector.hidden = !value && !this.options.hasGraph;
    if (value && value.kind !== 'none') this.#inspector.dataset.showing = name;
    else delete this.#inspector.dataset.showing;
  }

  #showHint(text: string): void {
    this.#hint.textContent = text;
    this.#display('', undefined);
  }

  #show(name: string | undefined, isPicked = false): void {
    const [run, drawing, node] = [this.#run, this.#drawing, this.#node(name)];
    this.#point(name, isPicked);
    if (!run || !drawing || !name || !node)
      return this.#showHint('Select a node, or click a printed tensor.');
    if (!node.outputs.length)
      return this.#showHint(`'${node.name}' is run for its effect, and has no value.`);
    const tensor = name === node.name ? `${name}:0` : name;
    let turn = ++this.#turn;
    delete this.#inspector.dataset.showing;
    const busy = setTimeout(() => {
      if (turn !== this.#turn) return;
      this.#showHint(`Waiting for '${tensor}'. A program that is running answers when it pauses or ends.`);
      turn = this.#turn;
    }, BUSY_AFTER_MS);
    void run
      .ask('read', drawing.id, tensor)
      .catch((error) => ({ value: failure(error), caveat: '' }))
      .then(({ value, caveat }) => {
        clearTimeout(busy);
        if (turn === this.#turn) this.#display(tensor, value, caveat);
      });
  }

  #refuse(error: unknown): void {
    const { message } = failure(error);
    this.#say(message.charAt(0).toUpperCase() + message.slice(1));
  }

  async #lookUp(name: string): Promise<void> {
    if (!name) return this.#say();
    if (!this.#run || !this.#drawing)
      return this.#say('There are no tensors yet: run a program that makes some.');
    delete this.#inspector.dataset.showing;
    try {
      const { place, text, suggestions } = await this.#run.ask('lookUp', this.#drawing.id, name);
      const drawing = this.#drawings.find(({ id }) => id === place?.drawing);
      if (drawing && drawing !== this.#drawing) this.#present(drawing);
      if (place) this.#pick(place.name);
      const offer = (each: string): HTMLElement =>
        button(each, () => void this.#lookUp((this.#lookup.input.value = each)));
      if (text) this.#say(text, ` ${drawing?.caveat ?? ''}`, ...suggestions.map(offer));
    } catch (error) {
      this.#refuse(error);
    }
  }

  #showNaN({ place, line, isAnew }: NaNReport, { name, value }: NamedValue): void {
    const drawing = this.#drawings.find(({ id }) => id === place?.drawing);
    if (drawing && drawing !== this.#drawing) this.#present(drawing);
    this.#isPinned = true;
    this.#picked = place?.name;
    this.#point(place?.name, false);
    this.options.onOrigin(line, true);
    this.#display(
      name,
      value,
      isAnew ? 'Computed anew for the inspector.' : 'As it was when the first NaN arose.',
    );
  }
}
