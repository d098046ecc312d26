// <tensor-demo>: an editable snippet with its output. The editor and the engine load when it nears the screen.
import { ElementBase } from '../ui/custom-element.js';

/** Takes away the indentation that the page around the snippet gave it. */
function dedent(text: string): string {
  const lines = text.replace(/^\s*\n|\s+$/g, '').split('\n');
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/\S/));
  const margin = Math.min(...indents);
  return lines.map((line) => line.slice(margin)).join('\n');
}

/**
 * An editable program with its output. The code is the element's text, best put in a `<script type="text/plain">` so
 * that `<` and `&` need no escaping. The `graph` attribute adds the graph, its feeds and the lookup box.
 */
export class TensorDemo extends ElementBase {
  #workbench: { run(): void; close(): void } | undefined;
  readonly #nearness = new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) void this.#start();
    },
    { rootMargin: '400px' },
  );

  connectedCallback(): void {
    // An inline or empty box might never be seen to come near.
    this.style.display ||= 'block';
    this.#nearness.observe(this);
  }

  disconnectedCallback(): void {
    this.#nearness.disconnect();
    this.#workbench?.close();
  }

  async #start(): Promise<void> {
    this.#nearness.disconnect();
    const { Workbench } = await import('../workbench/workbench.js');
    if (!this.isConnected) return;
    if (!this.#workbench) {
      const workbench = new Workbench(this, { layout: 'inline', hasGraph: this.hasAttribute('graph') });
      workbench.open(dedent((this.querySelector('script') ?? this).textContent));
      this.#workbench = workbench;
    }
    this.#workbench.run();
  }
}
