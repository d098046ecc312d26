// The button that finds the first NaN, and its answer.
import { failure } from '../model/value.js';
import type { NamedValue, NaNReport } from '../runner/protocol.js';
import { button, fill, html } from '../ui/dom.js';
import { shortened } from '../ui/text.js';

const MAX_INPUTS = 8;

export interface NaNFinderOptions {
  /** Undefined if there is no program to ask. */
  ask: () => Promise<NaNReport> | undefined;
  /** Shows the value with the NaN, or one of its inputs. */
  show: (report: NaNReport, shown: NamedValue) => void;
}

export class NaNFinder {
  readonly button = button('Find the first NaN', () => void this.#find());
  readonly message = html('p', { class: 'message nan', role: 'status' });
  #saysNone = false;
  /** Counts the questions, so that a late answer is dropped. */
  #turn = 0;

  constructor(private readonly options: NaNFinderOptions) {}

  /** The answer was for another program, or other feeds. */
  forget(): void {
    this.#turn++;
    this.#saysNone = false;
    fill(this.message);
  }

  /** The program has computed more, or another graph is on show. A NaN that was found is still the first. */
  doubt(): void {
    if (this.#saysNone) this.forget();
  }

  async #find(): Promise<void> {
    this.forget();
    const turn = this.#turn;
    fill(this.message, 'Looking… A program that is running answers when it pauses or ends.');
    const report: NaNReport = await (
      this.options.ask() ?? Promise.resolve({ text: 'No NaN: there are no tensors yet.' })
    ).catch((error) => ({ text: failure(error).message }));
    if (turn !== this.#turn) return;
    const { text, result, inputs = [] } = report;
    const opener = (shown: NamedValue): HTMLElement =>
      button(shortened(shown.name, 36), () => this.options.show(report, shown), { title: shown.name });
    const openers =
      result && inputs.length
        ? [' Inputs:', ...inputs.slice(0, MAX_INPUTS).map(opener), ' Result:', opener(result)]
        : [];
    if (result) this.options.show(report, result);
    fill(this.message, text, ...openers);
    this.#saysNone = !result;
  }
}
