// How a picture is fed: each setting shows what was chosen for the visitor, until they choose. A preview is beside them.
import type { PictureFormat, Range } from '../../js/inspect/portable.js';
import type { Fed } from '../model/feed-source.js';
import { html } from '../ui/dom.js';

export const labelled = (text: string, control: HTMLElement): HTMLElement =>
  html('label', {}, `${text} `, control);

const RANGES: Range[] = [
  [0, 1],
  [-1, 1],
  [0, 255],
  [-128, 127],
  [1, 0],
  [255, 0],
];

const rangeLabel = ([black, white]: Range): string =>
  `${black} to ${white}${black > white ? ' (inverted)' : ''}`.replace('-', '−');

/** A menu whose first entry leaves the choice open. */
class Choice<T> {
  readonly #auto = new Option('auto');
  readonly select: HTMLSelectElement;

  constructor(
    private readonly values: readonly T[],
    private readonly label: (value: T) => string = String,
  ) {
    this.select = html('select', {}, this.#auto, ...values.map((value) => new Option(label(value))));
  }

  get value(): T | undefined {
    return this.values[this.select.selectedIndex - 1];
  }

  show(used: T | undefined): void {
    this.#auto.text = used === undefined || this.value !== undefined ? 'auto' : `${this.label(used)} (auto)`;
  }
}

const sideField = (label: string): HTMLInputElement =>
  html('input', { type: 'number', min: 1, class: 'side', 'aria-label': label, title: label });

export class PictureSettings {
  readonly #height = sideField('Height');
  readonly #width = sideField('Width');
  readonly #channels = new Choice<PictureFormat['channels']>(['grey', 'RGB', 'BGR', 'RGBA']);
  readonly #layout = new Choice<PictureFormat['layout']>(['channels last', 'channels first', 'flat']);
  readonly #range = new Choice(RANGES, rangeLabel);
  readonly #preview = html('canvas', { role: 'img', 'aria-label': 'The picture as it is fed', hidden: '' });

  /** The one setting that random values have too. */
  rangeControl(): HTMLElement {
    return labelled('Range', this.#range.select);
  }

  controls(): HTMLElement[] {
    return [
      this.#preview,
      html(
        'div',
        { class: 'picture-settings' },
        html('span', {}, 'Size ', this.#height, ' × ', this.#width),
        labelled('Channels', this.#channels.select),
        labelled('Layout', this.#layout.select),
        this.rangeControl(),
      ),
    ];
  }

  get chosen(): Partial<PictureFormat> {
    const side = ({ value }: HTMLInputElement) => (value ? Number(value) : undefined);
    const settings = {
      height: side(this.#height),
      width: side(this.#width),
      channels: this.#channels.value,
      layout: this.#layout.value,
      range: this.#range.value,
    };
    return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
  }

  /** Nothing was fed if the settings did not fit. */
  show(fed: Fed | undefined): void {
    const { format = {}, pixels } = fed ?? {};
    this.#height.placeholder = String(format.height ?? 'auto');
    this.#width.placeholder = String(format.width ?? 'auto');
    this.#channels.show(format.channels);
    this.#layout.show(format.layout);
    this.#range.show(format.range);
    this.#preview.hidden = !pixels;
    if (!pixels) return;
    const { width, height } = pixels;
    const [black, white] = format.range ?? [0, 1];
    const shown = Uint8ClampedArray.from(pixels.data);
    for (let i = 0; black > white && i < shown.length; i++) if (i % 4 < 3) shown[i] = 255 - (shown[i] ?? 0);
    Object.assign(this.#preview, { width, height });
    this.#preview.getContext('2d')?.putImageData(new ImageData(shown, width, height), 0, 0);
  }
}
