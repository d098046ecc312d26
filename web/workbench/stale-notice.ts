// Says that what a pane shows is left over from an earlier run.
import { html } from '../ui/dom.js';

export class StaleNotice {
  readonly element = html('p', { class: 'message stale' });

  constructor(private readonly what: string) {}

  set(isStale: boolean): void {
    this.element.textContent = isStale ? `This ${this.what} is from an earlier run of the program.` : '';
  }
}
