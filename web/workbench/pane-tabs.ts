// Where the page has no room for two columns, it shows the panes of one tab at a time. layout.css says which.
import { button, html, setAttributes } from '../ui/dom.js';

const TABS = ['Code', 'Graph', 'Value'] as const;
type Tab = (typeof TABS)[number];

export class PaneTabs {
  readonly #buttons = TABS.map((tab) => button(tab, () => this.show(tab), { role: 'tab' }));
  readonly list = html(
    'div',
    { class: 'pane-tabs', role: 'tablist', 'aria-label': 'Panes' },
    ...this.#buttons,
  );

  constructor() {
    this.show('Code');
    this.list.onkeydown = ({ key, target }) => {
      const step = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft');
      if (!step) return;
      const next = this.#buttons.at(
        (this.#buttons.indexOf(target as HTMLButtonElement) + step) % TABS.length,
      );
      next?.click();
      next?.focus();
    };
  }

  show(tab: Tab): void {
    this.list.dataset.tab = tab;
    this.#buttons.forEach((each, i) =>
      setAttributes(each, { 'aria-selected': TABS[i] === tab, tabindex: TABS[i] === tab ? 0 : -1 }),
    );
  }
}
