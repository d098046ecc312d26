// What is inside a <tensor-view>. Its controls outlive the value, so one that keeps changing can still be explored.
import type { DenseValue, Reading, TensorValue } from '../../model/value.js';
import { button, fill, html, setAttributes, styleSheet, type Child } from '../../ui/dom.js';
import { clamp, grouped, shapeLabel } from '../../ui/text.js';
import { scaleOf } from './colours.js';
import { elementText, rounded, statisticsOf, type Numbers, type Statistics } from './elements.js';
import { entriesGrid, gridText, isColumn, planeGrid, type Grid } from './grid.js';
import { histogram } from './histogram.js';
import { axisPickers, indexPicker } from './pickers.js';
import { heatmap, image } from './pictures.js';
import { firstSlice, hasChannels, planeOf, type Slice } from './plane.js';
import { Raster } from './raster.js';
import { Table } from './table.js';
import styles from './tensor.css';

type Tab = 'Table' | 'Entries' | 'Heatmap' | 'Pattern' | 'Histogram' | 'Image';

const sheet = styleSheet(styles);
/** More elements than this say more as a picture. */
const LARGEST_FIRST_TABLE = 200;
const SMALLEST_IMAGE = 8;
const MAX_COPIED_CELLS = 1_000_000;

const sizesOf = (value: TensorValue): readonly number[] => (value.kind === 'ragged' ? [] : value.shape);

function tabsFor(value: TensorValue, statistics: Statistics | null): Tab[] {
  if (!value.shape.length || (value.kind === 'sparse' ? value.shape.includes(0) : !value.data.length))
    return [];
  const tabs: Tab[] =
    value.kind === 'sparse' ? ['Table', 'Pattern', 'Entries'] : statistics ? ['Table', 'Heatmap'] : ['Table'];
  if (statistics?.finite && value.dtype !== 'bool') tabs.push('Histogram');
  if (value.kind !== 'dense' || !statistics?.finite) return tabs;
  const { shape } = value;
  const isImage =
    hasChannels(shape) || (shape.length > 1 && shape.slice(-2).every((size) => size >= SMALLEST_IMAGE));
  return isImage ? [...tabs, 'Image'] : tabs;
}

function summary(value: TensorValue, statistics: Statistics | null): HTMLElement[] {
  const fact = (label: string, text: string, isAlarming = false): HTMLElement =>
    html('div', { class: isAlarming ? 'alarming' : undefined }, html('dt', {}, label), html('dd', {}, text));
  const { length } = value.data;
  const facts = [fact(value.kind === 'sparse' ? 'listed' : 'size', grouped(length))];
  if (!statistics || !length) return facts;
  const { finite, minAt, maxAt, mean, nans, infinities, zeros } = statistics;
  if (value.dtype === 'bool')
    return [...facts, fact('true', grouped(length - zeros)), fact('false', grouped(zeros))];
  if (finite)
    facts.push(
      fact('min', elementText(value, minAt)),
      fact('max', elementText(value, maxAt)),
      fact('mean', rounded(mean, 6)),
    );
  facts.push(fact('zeros', grouped(zeros)));
  if (value.dtype.includes('float'))
    facts.push(fact('NaN', grouped(nans), nans > 0), fact('Inf', grouped(infinities), infinities > 0));
  return facts;
}

export class TensorPanel {
  #value: TensorValue | null = null;
  #statistics: Statistics | null = null;
  #tabs: Tab[] = [];
  /** The reader's choice, which holds for every value that has that tab. */
  #chosenTab: Tab | undefined;
  #slice = firstSlice([]);
  /** What the tabs and the pickers were made for. */
  #controlsKey = '';

  readonly #title = html('div', { class: 'title' });
  readonly #copied = html('span', { class: 'muted', role: 'status' });
  readonly #copy = button('Copy', () => void this.#copyText(), { title: 'Copy the values as text' });
  readonly #facts = html('dl');
  readonly #tabList = html('div', { role: 'tablist', 'aria-label': 'View' });
  readonly #pickers = html('div', { class: 'pickers' });
  readonly #body = html('div', { class: 'body' });
  readonly #header = html('div', { class: 'header' }, this.#title, this.#copied, this.#copy);
  readonly #controls = html('div', { class: 'controls' }, this.#tabList, this.#pickers);
  readonly #table = new Table();
  readonly #raster = new Raster((row, column) => {
    if (this.#tab === 'Image') Object.assign(this.#slice, this.#shownSlice);
    this.#choose('Table');
    if (isColumn(this.#value as TensorValue)) this.#table.scrollTo(column, 0);
    else this.#table.scrollTo(row, column);
    this.#table.element.focus();
  });

  constructor(private readonly root: ShadowRoot) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    root.append(this.#header, this.#facts, this.#controls, this.#body);
    this.#tabList.onkeydown = ({ key }) => {
      const step = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft');
      if (step)
        this.#choose(this.#tabs.at((this.#tabs.indexOf(this.#tab as Tab) + step) % this.#tabs.length));
    };
  }

  show(name: string, reading: Reading | null): void {
    const value = reading?.kind === 'none' ? null : reading;
    if (value !== this.#value) this.#adopt(value);
    fill(
      this.#title,
      name && html('code', { class: 'name' }, name),
      value &&
        html(
          'code',
          { class: 'type' },
          `${value.kind === 'dense' ? '' : `${value.kind} `}${value.dtype} ${shapeLabel(value.shape)}`,
        ),
    );
    this.#header.hidden = !value && !(reading && name);
    this.#copy.hidden = !value?.data.length;
    this.#facts.hidden = !value?.shape.length;
    this.#showControls();
    if (value) fill(this.#facts, ...summary(value, this.#statistics));
    if (value) this.#showBody();
    else
      fill(
        this.#body,
        html(
          'p',
          { class: 'message', role: 'status' },
          reading?.kind === 'none' ? reading.message : html('slot', {}, 'No value yet.'),
        ),
      );
  }

  #adopt(value: TensorValue | null): void {
    const before = this.#value;
    this.#value = value;
    this.#statistics = value && !Array.isArray(value.data) ? statisticsOf(value.data) : null;
    this.#tabs = value ? tabsFor(value, this.#statistics) : [];
    if (!value) return;
    const sizes = sizesOf(value);
    const { indices } = this.#slice;
    if (before && sizesOf(before).join() !== sizes.join()) fill(this.#copied);
    // In place, because the pickers hold it. A batch of another size keeps its slice, but another kind of tensor does not.
    const isAlike =
      indices.length === sizes.length &&
      (!before || sizesOf(before).slice(1).join() === sizes.slice(1).join());
    Object.assign(
      this.#slice,
      isAlike
        ? { indices: sizes.map((size, axis) => clamp(indices[axis] ?? 0, 0, size - 1)) }
        : firstSlice(sizes),
    );
  }

  get #tab(): Tab | undefined {
    const [tabs, value] = [this.#tabs, this.#value];
    if (this.#chosenTab && tabs.includes(this.#chosenTab)) return this.#chosenTab;
    const sizes = value ? sizesOf(value) : [];
    if (sizes.reduce((count, size) => count * size, 1) <= LARGEST_FIRST_TABLE) return tabs[0];
    const isPhoto =
      tabs.includes('Image') &&
      sizes.at(-1) === 3 &&
      sizes.slice(-3, -1).every((size) => size >= SMALLEST_IMAGE);
    return isPhoto ? 'Image' : (tabs[1] ?? tabs[0]);
  }

  /** An image's axes are fixed. */
  get #shownSlice(): Slice {
    if (this.#tab !== 'Image') return this.#slice;
    const { shape } = this.#value as DenseValue;
    const columnAxis = shape.length - (hasChannels(shape) ? 2 : 1);
    return {
      rowAxis: columnAxis - 1,
      columnAxis,
      indices: this.#slice.indices.map((index, axis) => (axis > columnAxis ? 0 : index)),
    };
  }

  #choose(tab: Tab | undefined): void {
    this.#chosenTab = tab;
    this.#showControls();
    this.#showBody();
  }

  #showControls(): void {
    const tab = this.#tab;
    const sizes = this.#value ? sizesOf(this.#value) : [];
    const { rowAxis, columnAxis } = this.#shownSlice;
    const key = JSON.stringify([this.#tabs, tab, sizes, rowAxis, columnAxis]);
    if (key === this.#controlsKey) return;
    this.#controlsKey = key;
    const focused = this.root.activeElement?.id;
    const tabButton = (each: Tab): HTMLElement =>
      button(each, () => this.#choose(each), {
        role: 'tab',
        id: each,
        'aria-selected': each === tab,
        tabindex: each === tab ? 0 : -1,
      });
    fill(this.#tabList, ...this.#tabs.map(tabButton));
    setAttributes(this.#body, { role: tab && 'tabpanel', 'aria-labelledby': tab });

    const pickers: Child[] = [];
    if (sizes.length > 2 && tab !== 'Histogram' && tab !== 'Entries') {
      if (tab !== 'Image')
        pickers.push(...axisPickers(sizes, this.#slice, () => this.#choose(this.#chosenTab)));
      sizes.forEach((size, axis) => {
        const isHeld = tab === 'Image' ? axis < rowAxis : axis !== rowAxis && axis !== columnAxis;
        if (isHeld && size > 1) pickers.push(indexPicker(axis, size, this.#slice, () => this.#showBody()));
      });
    }
    fill(this.#pickers, ...pickers);
    this.#controls.hidden = !tab;
    if (focused)
      this.root.getElementById(this.#tabs.includes(focused as Tab) ? (tab as Tab) : focused)?.focus();
  }

  #grid(value: TensorValue): Grid {
    const scale = this.#statistics && scaleOf(this.#statistics);
    return value.kind === 'sparse' && this.#tab === 'Entries'
      ? entriesGrid(value, scale)
      : planeGrid(value, planeOf(value, this.#shownSlice), scale);
  }

  #showBody(): void {
    const [value, statistics, tab] = [this.#value as TensorValue, this.#statistics as Statistics, this.#tab];
    // Putting a view back in the page would lose its scroll position and its focus.
    const mount = (view: HTMLElement): void =>
      void (view.parentNode === this.#body || fill(this.#body, view));
    if (tab === 'Table' || tab === 'Entries') {
      mount(this.#table.element);
      this.#table.show(this.#grid(value));
    } else if (tab === 'Histogram') {
      mount(histogram(value.data as Numbers, statistics));
    } else if (tab) {
      const plane = planeOf(value, this.#shownSlice);
      mount(this.#raster.element);
      this.#raster.show(
        tab === 'Image' ? image(value as DenseValue, plane, statistics) : heatmap(value, plane, statistics),
      );
    } else if (value.data.length) {
      mount(html('p', { class: 'scalar', tabindex: 0 }, elementText(value, 0)));
    } else {
      mount(html('p', { class: 'message' }, 'This tensor is empty: it has a shape, but no elements.'));
    }
  }

  async #copyText(): Promise<void> {
    const value = this.#value as TensorValue;
    const grid = this.#grid(value);
    let outcome = sizesOf(value).length > 2 && this.#tab !== 'Entries' ? 'Copied this slice' : 'Copied';
    try {
      if (grid.rows * grid.columns > MAX_COPIED_CELLS)
        outcome = `Too large: at most ${grouped(MAX_COPIED_CELLS)} values can be copied`;
      else await navigator.clipboard.writeText(gridText(grid));
    } catch {
      outcome = 'The browser does not let this page copy';
    }
    fill(this.#copied, outcome);
    this.#copy.onblur = () => fill(this.#copied);
  }
}
