// The options for a CSV file that could be read in two ways.
import type { TableOptions } from '../../js/inspect/portable.js';
import { html } from '../ui/dom.js';
import { labelled } from './picture-settings.js';

function choice(options: Record<string, string>): HTMLSelectElement {
  return html('select', {}, ...Object.entries(options).map(([text, value]) => new Option(text, value)));
}

export class TableSettings {
  readonly #decimal = choice({ auto: '', '.': '.', ',': ',' });
  readonly #delimiter = choice({ auto: '', ',': ',', ';': ';', tab: '\t', space: ' ' });
  readonly #skipRows = html('input', { type: 'number', min: '0', value: '0' });
  readonly #skipFooter = html('input', { type: 'number', min: '0' });
  readonly #columns = html('input', { placeholder: 'all, or: a, b' });

  controls(): HTMLElement[] {
    return [
      labelled('decimal', this.#decimal),
      labelled('delimiter', this.#delimiter),
      labelled('skipRows', this.#skipRows),
      labelled('skipFooter', this.#skipFooter),
      labelled('columns', this.#columns),
    ];
  }

  get chosen(): TableOptions {
    const columns = this.#columns.value
      .split(',')
      .map((column) => column.trim())
      .filter(Boolean)
      .map((column) => (/^\d+$/.test(column) ? Number(column) : column));
    return {
      decimal: (this.#decimal.value || undefined) as TableOptions['decimal'],
      delimiter: this.#delimiter.value || undefined,
      skipRows: Number(this.#skipRows.value),
      skipFooter: this.#skipFooter.value ? Number(this.#skipFooter.value) : undefined,
      columns: columns.length ? columns : undefined,
    };
  }
}
