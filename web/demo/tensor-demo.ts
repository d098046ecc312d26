// <tensor-demo>: an editable snippet with its output. The editor and the engine load when it nears the screen.
import { failure } from '../model/value.js';
import { ElementBase } from '../ui/custom-element.js';
import { html, styleSheet } from '../ui/dom.js';
import { elementStyles } from '../ui/element-styles.js';
import type { Language } from '../workbench/language.js';
import styles from './plain-code.css';

let sheet: CSSStyleSheet | undefined;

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
 * With `lang="python"`, `tf1` chooses TensorFlow 1, and `pyodide` and `packages` name the folders of Pyodide and of
 * its packages.
 */
export class TensorDemo extends ElementBase {
  readonly #root = this.attachShadow({ mode: 'open' });
  #workbench: { run(): void; close(): void } | undefined;
  readonly #nearness = new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) void this.#start();
    },
    { rootMargin: '400px' },
  );

  connectedCallback(): void {
    if (!this.#workbench) {
      this.#root.adoptedStyleSheets = [(sheet ??= styleSheet(elementStyles + styles))];
      this.#showPlainCode();
    }
    this.#nearness.observe(this);
  }

  disconnectedCallback(): void {
    this.#nearness.disconnect();
    this.#workbench?.close();
  }

  get #code(): string {
    return dedent((this.querySelector('script') ?? this).textContent);
  }

  #showPlainCode(...after: Node[]): void {
    this.#root.replaceChildren(html('pre', {}, this.#code), ...after);
  }

  async #loadLanguage(): Promise<Language> {
    if (!/^py(thon)?$/i.test(this.lang)) return (await import('../javascript/language.js')).javascript;
    const options = { pyodide: this.getAttribute('pyodide'), packages: this.getAttribute('packages') };
    return (await import('../python/language.js')).python(options, () => this.hasAttribute('tf1'));
  }

  async #start(): Promise<void> {
    this.#nearness.disconnect();
    let Workbench, language;
    try {
      [{ Workbench }, language] = await Promise.all([
        import('../workbench/workbench.js'),
        this.#loadLanguage(),
      ]);
    } catch (error) {
      const message = `The editor could not be loaded, so this code has not run. Reload the page to try again. ${failure(error).message}`;
      return this.#showPlainCode(html('p', { role: 'alert' }, message));
    }
    if (!this.isConnected) return;
    if (!this.#workbench) {
      const workbench = new Workbench(this, { layout: 'inline', hasGraph: this.hasAttribute('graph') });
      workbench.open({ language, original: this.#code });
      this.#workbench = workbench;
    }
    this.#workbench.run();
  }
}
