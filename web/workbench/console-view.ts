// What the program printed. It keeps the first lines and the last, however many come between.
import { failure } from '../model/value.js';
import type { OutputLine, Printed, Problem } from '../runner/protocol.js';
import { button, html } from '../ui/dom.js';
import { ScrollKeeper } from './scroll-keeper.js';

const HEAD_LINES = 200;
const TAIL_LINES = 200;
/** Output that is short and comes at once is read from its start, and any other from its end. */
const SHORT_LINES = 30;
const BRIEF_MS = 2000;
const MAX_VALUE_BYTES = 256 * 2 ** 20;

const bytesOf = ({ value }: Printed): number =>
  value && 'data' in value && ArrayBuffer.isView(value.data) ? value.data.byteLength : 0;

export interface ConsoleActions {
  open: (printed: Printed) => void;
  goTo: (line: number) => void;
}

export class ConsoleView {
  #head = 0;
  #hidden = 0;
  #tail: HTMLElement[] = [];
  readonly #gap = html('div', { class: 'line gap' });
  readonly #scroll: ScrollKeeper;
  #firstLineAt = 0;
  /** The large printed values, oldest first. */
  #kept: Printed[] = [];

  constructor(
    private readonly host: HTMLElement,
    private readonly actions: ConsoleActions,
  ) {
    this.#scroll = new ScrollKeeper(host);
  }

  /** For another program, whose output is not read from the same place. */
  reset(): void {
    this.clear();
    this.#scroll.forget();
  }

  clear(): void {
    this.#scroll.restart();
    this.host.replaceChildren();
    this.#head = this.#hidden = 0;
    this.#tail = [];
    this.#kept = [];
  }

  /** Small values are bounded by the number of lines. */
  #keep(printed: Printed): void {
    if (bytesOf(printed) < 2 ** 16) return;
    this.#kept.push(printed);
    let bytes = this.#kept.reduce((sum, each) => sum + bytesOf(each), 0);
    while (bytes > MAX_VALUE_BYTES && this.#kept.length > 1) {
      const oldest = this.#kept.shift() as Printed;
      bytes -= bytesOf(oldest);
      oldest.value = failure('This value was freed: the console keeps the latest 256 MB of printed tensors.');
    }
  }

  #row({ level, parts, figure }: OutputLine): HTMLElement {
    if (figure) {
      // As an image, its markup can run nothing.
      const src = `data:image/svg+xml,${encodeURIComponent(figure)}`;
      return html('div', { class: 'line figure' }, html('img', { src, alt: 'A plot that the program drew' }));
    }
    for (const { printed } of parts) if (printed) this.#keep(printed);
    const pieces = parts.map(({ text, printed }) =>
      printed
        ? button(text, () => this.actions.open(printed), { class: 'printed', title: 'Open in the inspector' })
        : text,
    );
    return html('div', { class: `line ${level}` }, ...pieces);
  }

  /** `skipped` lines came before these, and were never sent. */
  append(lines: readonly OutputLine[], skipped: number): void {
    if (!this.#head) this.#firstLineAt = performance.now();
    if (this.#head + lines.length > SHORT_LINES || performance.now() - this.#firstLineAt > BRIEF_MS)
      this.#scroll.follow();
    else this.#scroll.keep();
    const drop = (count: number): void => {
      for (const row of this.#tail.splice(0, count)) {
        row.remove();
        this.#hidden++;
      }
    };
    if (skipped) {
      drop(Infinity);
      this.#hidden += skipped;
      this.#head = HEAD_LINES;
    }
    for (const line of lines) {
      const row = this.host.appendChild(this.#row(line));
      if (this.#head < HEAD_LINES) this.#head++;
      else this.#tail.push(row);
    }
    drop(this.#tail.length - TAIL_LINES);
    if (!this.#hidden) return;
    this.#gap.textContent = `${this.#hidden.toLocaleString('en')} lines left out`;
    this.#tail[0]?.before(this.#gap);
  }

  problem({ message, line }: Problem, severity: 'problem' | 'warn' = 'problem'): void {
    const row = html('div', { class: `line ${severity}` }, message);
    if (line)
      row.prepend(
        button(`line ${line}`, () => this.actions.goTo(line), { class: 'where' }),
        ' ',
      );
    this.#scroll.showEnd();
    this.host.append(row);
  }

  note(text: string): void {
    this.#scroll.follow();
    this.host.append(html('div', { class: 'line gap' }, text));
  }
}
