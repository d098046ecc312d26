// Beside a placeholder's field: feeding it from a file or at random, with the choices that each of those needs.
import { button, html } from '../ui/dom.js';
import { kindOfFeed, type FeedSource, type Range } from '../model/feed-source.js';

const RANGES = new Map<string, Range>([
  ['0 to 1', [0, 1]],
  ['−1 to 1', [-1, 1]],
  ['0 to 255', [0, 255]],
  ['1 to 0 (inverted)', [1, 0]],
]);

const labelled = (text: string, control: HTMLElement): HTMLElement => html('label', {}, `${text} `, control);

function choice(options: Record<string, string>): HTMLSelectElement {
  return html('select', {}, ...Object.entries(options).map(([text, value]) => new Option(text, value)));
}

export class FeedControls {
  readonly buttons: HTMLElement;
  /** What is fed now, and its settings. */
  readonly settings = html('div', { class: 'feed-settings', hidden: '' });
  readonly #range = html('select', {}, ...Array.from(RANGES.keys(), (text) => new Option(text)));
  readonly #decimal = choice({ auto: '', '.': '.', ',': ',' });
  readonly #delimiter = choice({ auto: '', ',': ',', ';': ';', tab: '\t', space: ' ' });
  readonly #skipRows = html('input', { type: 'number', min: '0', value: '0' });
  readonly #columns = html('input', { placeholder: 'all, or: a, b' });
  #file: File | undefined;

  constructor(
    name: string,
    takes: string,
    private readonly apply: (source: FeedSource) => unknown,
  ) {
    const picker = html('input', { type: 'file', hidden: '' });
    picker.onchange = () => {
      const [file] = picker.files ?? [];
      // Or choosing the same file again, after fixing it, would go unnoticed.
      picker.value = '';
      if (file) this.use(file);
    };
    this.buttons = html(
      'span',
      { class: 'feed-buttons' },
      button(
        'File…',
        () => {
          picker.click();
        },
        { 'aria-label': `File for ${name}`, title: 'An image, .npy, .npz or CSV' },
      ),
      button(
        'Random',
        () => {
          this.use(undefined);
        },
        { 'aria-label': `Random values for ${name}` },
      ),
      picker,
    );
    if (/^(uint|int(?!8))/.test(takes)) this.#range.value = '0 to 255';
    this.settings.onchange = () => {
      this.#send();
    };
  }

  /** No file means random values. */
  use(file: File | undefined): void {
    this.#file = file;
    const kind = file ? (kindOfFeed(file) ?? 'table') : 'image';
    const table = {
      decimal: this.#decimal,
      delimiter: this.#delimiter,
      skipRows: this.#skipRows,
      columns: this.#columns,
    };
    const controls: Record<string, HTMLElement> =
      kind === 'table' ? table : kind === 'image' ? { Range: this.#range } : {};
    this.settings.replaceChildren(
      ...Object.entries(controls).map(([text, control]) => labelled(text, control)),
    );
    this.settings.hidden = kind === 'array';
    this.#send();
  }

  #send(): void {
    const columns = this.#columns.value
      .split(',')
      .map((column) => column.trim())
      .filter(Boolean);
    this.apply({
      file: this.#file,
      range: RANGES.get(this.#range.value) ?? [0, 1],
      table: {
        decimal: (this.#decimal.value || undefined) as '.' | ',' | undefined,
        delimiter: this.#delimiter.value || undefined,
        skipRows: Number(this.#skipRows.value),
        columns: columns.length
          ? columns.map((column) => (/^\d+$/.test(column) ? Number(column) : column))
          : undefined,
      },
    });
  }
}
