// The pane that shows a running program's summaries: a curve, a tensor view or pictures for each name.
import { MAX_SUMMARIES, type SummaryUpdate } from '../model/summaries.js';
import type { DenseValue } from '../model/value.js';
import '../views/define.js';
import { button, html } from '../ui/dom.js';
import { bar, pane } from './panes.js';
import { SummaryChart } from './summary-chart.js';

const MAX_PICTURES = 12;

interface Card {
  element: HTMLElement;
  take(update: SummaryUpdate): void;
  draw(): void;
}

const figure = (name: string, details: Node[], body: Node): HTMLElement =>
  html('figure', {}, html('figcaption', {}, html('strong', {}, name), ...details), body);

function picture(
  { dtype, shape: [, height = 0, width = 0, channels = 1], data }: DenseValue,
  index: number,
): HTMLElement {
  const canvas = html('canvas', {
    width,
    height,
    role: 'img',
    'aria-label': `Picture ${index + 1}`,
  });
  if (!width || !height) return canvas;
  const image = new ImageData(width, height);
  const scale = /float|bool/.test(dtype) ? 255 : 1;
  for (let i = 0; i < image.data.length; i++) {
    const [pixel, channel] = [index * width * height + (i >> 2), i & 3];
    const isOpaque = channel === 3 && channels < 4;
    image.data[i] = isOpaque ? 255 : scale * Number(data[pixel * channels + (channel % channels)]);
  }
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

function curveCard(name: string): Card {
  const chart = new SummaryChart();
  return {
    element: figure(name, [chart.readout, chart.toggle], chart.plot),
    take(update) {
      if (update.kind === 'scalar') for (const point of update.points) chart.series.add(point);
    },
    draw: () => chart.draw(),
  };
}

/** A card that shows only the latest value. `when` is its step, in words. */
function latestCard(made: HTMLElement, show: (value: DenseValue, when: string) => void): Card {
  let latest: SummaryUpdate | undefined;
  return {
    element: made,
    take: (update) => void (latest = update),
    draw() {
      if (latest && 'value' in latest)
        show(latest.value, latest.step === null ? '' : `at step ${latest.step}`);
    },
  };
}

function tensorCard(name: string): Card {
  const view = html('tensor-view');
  return latestCard(view, (value, when) =>
    Object.assign(view, { name: `${name} ${when}`.trim(), tensor: value }),
  );
}

function imageCard(name: string): Card {
  const [readout, pictures] = [html('span', { class: 'readout' }), html('div', { class: 'pictures' })];
  return latestCard(figure(name, [readout], pictures), (value, when) => {
    const [count = 0] = value.shape;
    readout.textContent = count > MAX_PICTURES ? `${MAX_PICTURES} of ${count} ${when}` : when;
    pictures.replaceChildren(
      ...Array.from({ length: Math.min(count, MAX_PICTURES) }, (_, i) => picture(value, i)),
    );
  });
}

const CARDS = { scalar: curveCard, tensor: tensorCard, image: imageCard };

/** It is hidden until a summary comes. While it is open, it takes the place of the graph and the inspector. */
export class SummaryView {
  readonly #cards = new Map<string, Card>();
  readonly #stale = new Set<Card>();
  readonly #list = html('div', {
    class: 'cards',
    role: 'group',
    'aria-label': 'Summaries',
    tabindex: '0',
  });
  readonly #note = html('span', { class: 'status' });
  readonly #toggle = button('', () => this.setOpen(this.#list.hidden !== false));
  readonly pane = pane('summaries', bar(html('h2', {}, 'Summaries'), this.#note, this.#toggle), this.#list);

  constructor() {
    this.clear();
    this.setOpen(true);
  }

  setOpen(isOpen: boolean): void {
    this.#list.hidden = !isOpen;
    this.#toggle.textContent = isOpen ? 'Show the graph and inspector' : 'Show the summaries';
  }

  /** Makes way for the inspector. */
  fold(): void {
    if (this.#cards.size) this.setOpen(false);
  }

  clear(): void {
    this.#cards.clear();
    this.#list.replaceChildren();
    this.#note.textContent = '';
    this.pane.hidden = true;
  }

  show(updates: SummaryUpdate[]): void {
    this.pane.hidden = false;
    if (!this.#stale.size) requestAnimationFrame(() => this.#draw());
    for (const update of updates) {
      const key = `${update.kind} ${update.name}`;
      if (!this.#cards.has(key) && this.#cards.size >= MAX_SUMMARIES) {
        this.#note.textContent = `Only the first ${MAX_SUMMARIES} names are shown.`;
        continue;
      }
      const card = this.#cards.get(key) ?? CARDS[update.kind](update.name);
      if (!this.#cards.has(key)) this.#list.append(card.element);
      this.#cards.set(key, card);
      card.take(update);
      this.#stale.add(card);
    }
  }

  #draw(): void {
    const cards = [...this.#stale];
    this.#stale.clear();
    for (const card of cards) card.draw();
  }
}
