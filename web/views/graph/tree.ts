// The scope tree. Only the rows in view exist, so the tree itself holds the focus and points at its active row.
import { fill, html, setAttributes } from '../../ui/dom.js';
import { clamp, grouped } from '../../ui/text.js';
import { kindClass } from './draw.js';
import type { Item } from './hierarchy.js';

/** As in graph.css. */
const ROW_HEIGHT = 24;
const SPARE_ROWS = 8;
const KEPT_ENDING = 9;

export interface TreeActions {
  isUnfolded(item: Item): boolean;
  toggle(item: Item): void;
  /** Selects a node, and folds or unfolds a scope that is no node. */
  activate(item: Item): void;
  costOf(item: Item): string | undefined;
}

interface Row {
  item: Item;
  level: number;
  position: number;
  siblings: number;
}

/** A name that does not fit loses its middle, because names often differ only at their ends. */
function rowName({ host, id, label }: Item): HTMLElement {
  const name = host && id.startsWith(`${host.id}/`) ? `${host.label}/${label}` : label;
  const letters = Array.from(name);
  const ending = letters.splice(-KEPT_ENDING).join('');
  return html('code', {}, html('span', { class: 'start' }, letters.join('')), html('span', {}, ending));
}

export class ScopeTree {
  readonly #window = html('div', { class: 'rows', role: 'none' });
  readonly element = html(
    'div',
    { class: 'tree', role: 'tree', tabindex: 0, 'aria-label': 'Scopes and nodes' },
    this.#window,
  );
  #rows: Row[] = [];
  #active = 0;
  #selected: Item | undefined;

  constructor(private readonly actions: TreeActions) {
    this.element.onscroll = () => this.#draw();
    this.element.onkeydown = (event) => this.#key(event);
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  show(root: Item, selected: Item | undefined): void {
    const activeId = this.#rows[this.#active]?.item.id;
    this.#rows = [];
    this.#list(root, 1);
    const isNew = selected && selected.id !== this.#selected?.id;
    this.#selected = selected;
    const index = this.#rows.findIndex(({ item }) => item.id === (isNew ? selected.id : activeId));
    this.#active = Math.max(0, index);
    this.#window.style.height = `${this.#rows.length * ROW_HEIGHT}px`;
    if (isNew) this.#moveTo(this.#active);
    else this.#draw();
  }

  #list(scope: Item, level: number): void {
    const items = scope.children.flatMap((item) => [...item.tucked, item]);
    items.forEach((item, i) => {
      this.#rows.push({ item, level, position: i + 1, siblings: items.length });
      if (this.actions.isUnfolded(item)) this.#list(item, level + 1);
    });
  }

  #drawRow({ item, level, position, siblings }: Row, index: number): HTMLElement {
    const isScope = item.children.length > 0;
    const cost = this.actions.costOf(item);
    const twisty = html('span', { class: 'twisty' });
    const row = html(
      'div',
      {
        id: `row-${index}`,
        role: 'treeitem',
        class: index === this.#active ? 'active' : undefined,
        title: item.node?.name ?? item.label,
        'aria-level': level,
        'aria-posinset': position,
        'aria-setsize': siblings,
        'aria-selected': item === this.#selected,
        'aria-expanded': isScope ? this.actions.isUnfolded(item) : undefined,
      },
      twisty,
      html('span', { class: `swatch ${kindClass(item)}` }),
      rowName(item),
      html(
        'span',
        { class: cost ? 'muted cost' : 'muted' },
        cost ?? item.node?.type ?? grouped(item.nodeCount),
      ),
    );
    row.style.top = `${index * ROW_HEIGHT}px`;
    row.style.paddingLeft = `${Math.min(level - 1, 8) * 12}px`;
    row.onclick = ({ target }) => {
      this.#active = index;
      if (isScope && target === twisty) this.actions.toggle(item);
      else this.actions.activate(item);
    };
    return row;
  }

  #draw(): void {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = (scrollTop + clientHeight) / ROW_HEIGHT + SPARE_ROWS;
    const isWanted = (index: number): boolean => index === this.#active || (index >= first && index < end);
    fill(
      this.#window,
      ...this.#rows.flatMap((row, index) => (isWanted(index) ? this.#drawRow(row, index) : [])),
    );
    setAttributes(this.element, {
      'aria-activedescendant': this.#rows.length ? `row-${this.#active}` : undefined,
    });
  }

  #moveTo(index: number): void {
    const { element } = this;
    this.#active = clamp(index, 0, this.#rows.length - 1);
    const top = this.#active * ROW_HEIGHT;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight));
    this.#draw();
  }

  #key(event: KeyboardEvent): void {
    const { actions } = this;
    const item = this.#rows[this.#active]?.item;
    if (!item) return;
    const page = Math.floor(this.element.clientHeight / ROW_HEIGHT);
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key];
    if (step !== undefined) this.#moveTo(this.#active + step);
    else if (event.key === 'Enter' || event.key === ' ') actions.activate(item);
    else if (event.key === 'ArrowRight') {
      if (actions.isUnfolded(item)) this.#moveTo(this.#active + 1);
      else if (item.children.length) actions.toggle(item);
    } else if (event.key === 'ArrowLeft') {
      if (actions.isUnfolded(item)) actions.toggle(item);
      else if (item.parent?.parent) this.#moveTo(this.#rows.findIndex((row) => row.item === item.parent));
    } else return;
    event.preventDefault();
  }
}
