// Beside a placeholder's field: feeding it from a file or at random, with the choices that each of those needs.
import { unreadableFeed } from '../../js/inspect/portable.js';
import { kindOfFile, type Fed, type FeedSource } from '../model/feed-source.js';
import { button, html } from '../ui/dom.js';
import { labelled, PictureSettings } from './picture-settings.js';
import { TableSettings } from './table-settings.js';

export class FeedControls {
  readonly buttons: HTMLElement;
  /** What is fed now, and its settings. */
  readonly settings = html('div', { class: 'feed-settings', hidden: '' });
  /** These describe the model, so they last from one picture to the next. The others describe one file. */
  readonly #picture = new PictureSettings();
  #table = new TableSettings();
  readonly #key = html('input', { placeholder: 'by name' });
  #file: File | undefined;

  /** `apply` gives nothing if the source does not fit. */
  constructor(
    name: string,
    private readonly apply: (source: FeedSource) => Promise<Fed | undefined>,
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
      button('File…', () => picker.click(), {
        'aria-label': `File for ${name}`,
        title: 'An image, .npy, .npz or CSV',
      }),
      button('Random', () => this.use(undefined), { 'aria-label': `Random values for ${name}` }),
      picker,
    );
    this.settings.onchange = () => void this.#send();
  }

  /** No file means random values. */
  use(file: File | undefined): void {
    this.#file = file;
    this.#table = new TableSettings();
    this.#key.value = '';
    this.#picture.show(undefined);
    this.settings.replaceChildren(...this.#controlsFor(file));
    this.settings.hidden = !this.settings.children.length;
    void this.#send();
  }

  #controlsFor(file: File | undefined): HTMLElement[] {
    if (!file) return [this.#picture.rangeControl()];
    const kind = kindOfFile(file);
    if (kind === 'picture') return this.#picture.controls();
    if (kind === 'named arrays') return [labelled('Array', this.#key)];
    return kind === 'array' || unreadableFeed(file.name) ? [] : this.#table.controls();
  }

  async #send(): Promise<void> {
    const fed = await this.apply({
      file: this.#file,
      picture: this.#picture.chosen,
      table: this.#table.chosen,
      key: this.#key.value.trim() || undefined,
    });
    this.#picture.show(fed);
  }
}
