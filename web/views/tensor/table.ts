// A table of any size. Only the cells in view exist: they stay put while an empty box scrolls behind them.
import { fill, html, setAttributes } from '../../ui/dom.js';
import { clamp } from '../../ui/text.js';
import type { Grid } from './grid.js';

/** As in tensor.css. */
const ROW_HEIGHT = 24;
const CHARACTER_WIDTH = 7.3;
const CELL_PADDING = 18;
const MAX_CHARACTERS = 48;
/** Browsers refuse boxes much larger. Beyond it, a pixel of scrolling passes more than a pixel of cells. */
const MAX_EXTENT = 8_000_000;

/** The cells along one axis that are in view. */
function visible(count: number, cell: number, room: number, scrolled: number): number[] {
  const fitting = Math.max(1, Math.floor(room / cell));
  const travel = Math.min(count * cell, MAX_EXTENT) - room;
  const first = travel > 0 ? Math.ceil(clamp(scrolled / travel, 0, 1) * (count - fitting) - 1e-6) : 0;
  return Array.from({ length: Math.min(fitting + 1, count - first) }, (_, i) => first + i);
}

export class Table {
  readonly #table = html('table');
  readonly #pane = html('div', { class: 'pane' }, this.#table);
  readonly #extent = html('div', {}, this.#pane);
  readonly element = html(
    'div',
    { class: 'table', tabindex: 0, role: 'group', 'aria-label': 'Values' },
    this.#extent,
  );
  #grid: Grid | undefined;
  #characters = 0;

  constructor() {
    this.element.onscroll = () => this.#draw();
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  show(grid: Grid): void {
    if (grid.rows !== this.#grid?.rows || grid.columns !== this.#grid.columns) this.#characters = 3;
    this.#grid = grid;
    this.#draw();
  }

  scrollTo(row: number, column: number): void {
    const { element } = this;
    const { rows = 1, columns = 1 } = this.#grid ?? {};
    element.scrollTop = (row / Math.max(1, rows - 1)) * (element.scrollHeight - element.clientHeight);
    element.scrollLeft = (column / Math.max(1, columns - 1)) * (element.scrollWidth - element.clientWidth);
  }

  #draw(): void {
    const grid = this.#grid;
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = this.element;
    if (!grid || !clientWidth) return;
    const widthOf = (characters: number): number => Math.ceil(characters * CHARACTER_WIDTH + CELL_PADDING);
    const [gutter, cellWidth] = [widthOf(grid.rowLabel(grid.rows - 1).length), widthOf(this.#characters)];
    const rows = visible(grid.rows, ROW_HEIGHT, clientHeight - ROW_HEIGHT, scrollTop);
    const columns = visible(grid.columns, cellWidth, clientWidth - gutter, scrollLeft);
    const texts = rows.map((row) => columns.map((column) => grid.text(row, column)));

    // Columns widen to the longest text seen so far and never narrow, so they hold still while scrolling.
    const lengths = [...texts.flat(), ...columns.map((column) => grid.columnLabel(column))].map(
      (text) => text?.length ?? 0,
    );
    const needed = Math.min(MAX_CHARACTERS, Math.max(...lengths));
    if (needed > this.#characters) {
      const travel = (cell: number): number =>
        gutter + Math.min(MAX_EXTENT, grid.columns * cell) - clientWidth;
      this.#characters = needed;
      this.#extent.style.width = `${travel(widthOf(needed)) + clientWidth}px`;
      if (scrollLeft)
        this.element.scrollLeft = Math.ceil((scrollLeft / travel(cellWidth)) * travel(widthOf(needed)));
      return this.#draw();
    }

    const cell = (row: number, column: number, text: string | null): HTMLElement => {
      const title = text && text.length > MAX_CHARACTERS ? text.slice(0, 2000) : undefined;
      const classes = text === null ? 'muted' : text.startsWith('"') ? 'string' : undefined;
      const element = html('td', { title, class: classes }, title ?? text ?? grid.absent.shown);
      element.style.background = grid.tint(row, column);
      return element;
    };
    const corner = html('td', { class: 'corner' });
    corner.style.width = `${gutter}px`;
    const heads = columns.map((column) =>
      html('th', { scope: 'col', 'aria-colindex': column + 2 }, grid.columnLabel(column)),
    );
    const lines = rows.map((row, i) =>
      html(
        'tr',
        { 'aria-rowindex': row + 2 },
        html('th', { scope: 'row' }, grid.rowLabel(row)),
        ...columns.map((column, j) => cell(row, column, texts[i]?.[j] ?? null)),
      ),
    );
    fill(this.#table, html('thead', {}, html('tr', {}, corner, ...heads)), html('tbody', {}, ...lines));
    setAttributes(this.#table, { 'aria-rowcount': grid.rows + 1, 'aria-colcount': grid.columns + 1 });
    this.#table.style.width = `${gutter + columns.length * cellWidth}px`;
    const width = gutter + Math.min(MAX_EXTENT, grid.columns * cellWidth);
    const height = ROW_HEIGHT + Math.min(MAX_EXTENT, grid.rows * ROW_HEIGHT);
    Object.assign(this.#extent.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(this.#pane.style, {
      width: `${Math.min(width, clientWidth)}px`,
      height: `${Math.min(height, clientHeight)}px`,
    });
  }
}
