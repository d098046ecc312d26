import { failure } from '../model/value.js';
import { ElementBase } from '../ui/custom-element.js';
import { html, styleSheet } from '../ui/dom.js';
import { elementStyles } from '../ui/element-styles.js';
import base from './view.css';

let baseSheet: CSSStyleSheet | undefined;

/** An element that only holds its properties until it is in a page, and then loads the panel that shows them. */
export abstract class View<Panel> extends ElementBase {
  /** @internal */
  protected panel: Panel | undefined;
  readonly #root = this.attachShadow({ mode: 'open' });
  #loading: Promise<void> | undefined;
  #isQueued = false;

  /** @internal */
  protected abstract load(root: ShadowRoot): Promise<Panel>;
  /** @internal */
  protected abstract show(panel: Panel): void;

  connectedCallback(): void {
    // What a page set before the element was defined hides the accessors.
    for (const [name, value] of Object.entries(this)) {
      if (name in (Object.getPrototypeOf(this) as object) && Reflect.deleteProperty(this, name))
        Reflect.set(this, name, value);
    }
    this.#loading ??= this.#start();
  }

  async #start(): Promise<void> {
    this.#root.adoptedStyleSheets = [(baseSheet ??= styleSheet(elementStyles + base))];
    try {
      this.panel = await this.load(this.#root);
    } catch (error) {
      const message = `This view could not be loaded. ${failure(error).message}`;
      return this.#root.replaceChildren(html('p', { class: 'message', role: 'alert' }, message));
    }
    this.show(this.panel);
  }

  /** @internal */
  protected async loaded(): Promise<Panel> {
    await this.#loading;
    if (this.panel) return this.panel;
    throw new Error(`<${this.localName}> has drawn nothing: put it in the page first`);
  }

  /** @internal Shows the properties once, however many are set in a row. */
  protected changed(): void {
    if (this.#isQueued) return;
    this.#isQueued = true;
    queueMicrotask(() => {
      this.#isQueued = false;
      if (this.panel) this.show(this.panel);
    });
  }
}
