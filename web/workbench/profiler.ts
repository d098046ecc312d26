// The Profile toggle: while it is on, the graph view is tinted by what its nodes cost.
import { failure } from '../model/value.js';
import { EAGER, isGraph } from '../runner/protocol.js';
import type { Run } from '../runner/runner.js';
import { button, fill, html, type Child } from '../ui/dom.js';
import type { GraphView } from '../views/graph-view.js';
import { counted } from '../ui/text.js';

export class Profiler {
  readonly toggle = button('Profile', () => this.#switch(), { 'aria-pressed': false, hidden: '' });
  readonly message = html('p', { class: 'message profile', role: 'status' });
  #isOn = false;
  #run: Run | undefined;
  #drawing = EAGER;
  /** It stays as the visitor selects other nodes to read their costs. */
  #node: string | undefined;
  /** Counts the questions, so that a late answer is dropped. */
  #turn = 0;

  constructor(
    private readonly view: GraphView,
    private readonly selectedNode: () => string | undefined,
  ) {}

  /** A drawing is on show. */
  offer(run: Run | undefined, drawing = EAGER): void {
    // A running program sends its graph again and again, and measuring each time would slow it down.
    if (run === this.#run && drawing === this.#drawing) return;
    this.#run = run;
    this.#drawing = drawing;
    this.toggle.hidden = !isGraph(drawing);
    if (!this.view.description?.nodes.some(({ name }) => name === this.#node)) this.#node = undefined;
    this.measure();
  }

  #switch(): void {
    this.#isOn = !this.#isOn;
    this.toggle.ariaPressed = String(this.#isOn);
    this.#aim(this.selectedNode());
  }

  #aim(node: string | undefined): void {
    this.#node = node;
    this.measure();
  }

  /** Measures again, if the toggle is on. */
  measure(): void {
    const turn = ++this.#turn;
    const node = this.#node;
    if (this.view.costs) this.view.costs = null;
    if (!this.#isOn || !this.#run || !isGraph(this.#drawing)) return void fill(this.message);
    const what = node ? `'${node}'` : 'the outputs';
    const widen: Child =
      node && button('Profile the outputs', () => (this.toggle.focus(), this.#aim(undefined)));
    fill(this.message, `Profiling ${what}…`);
    this.#run.ask('profile', this.#drawing, node).then(
      ({ costs, runs }) => {
        if (turn !== this.#turn) return;
        this.view.costs = costs;
        const text = costs.length
          ? `Profile of ${what}: the mean of ${counted(runs, 'warm run')}, without assignments.`
          : `No op has to run for ${what}: stored values and constants are known beforehand.`;
        fill(this.message, text, widen);
      },
      (error: unknown) => {
        if (turn === this.#turn)
          fill(this.message, `No profile of ${what}. ${failure(error).message}`, widen);
      },
    );
  }
}
