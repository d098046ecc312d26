import { read, type Reading } from '../model/value.js';
import type { TensorPanel } from './tensor/panel.js';
import { View } from './view.js';

/** Shows a value: its statistics, and a table, a heatmap, a histogram or an image. With none, it shows its children. */
export class TensorView extends View<TensorPanel> {
  #tensor: object | null = null;
  #reading: Reading | null = null;
  #name: string | null = null;

  /** A tensor, a variable, an NDArray, or a sparse or ragged value. It is read at once, so it may be disposed of. */
  get tensor(): object | null {
    return this.#tensor;
  }

  set tensor(tensor: object | null | undefined) {
    this.#tensor = tensor ?? null;
    this.refresh();
  }

  /** The heading. It is the `name` attribute or a variable's own name, unless it is set. */
  get name(): string {
    const own = (this.#tensor as { name?: unknown } | null)?.name;
    return this.#name ?? this.getAttribute('name') ?? (typeof own === 'string' ? own : '');
  }

  set name(name: string | null) {
    this.#name = name;
    this.changed();
  }

  /** Reads the value again, as after an assignment to a variable. The tab and the slice stay. */
  refresh(): void {
    this.#reading = this.#tensor === null ? null : read(this.#tensor);
    this.changed();
  }

  /** @internal */
  protected async load(root: ShadowRoot): Promise<TensorPanel> {
    return new (await import('./tensor/panel.js')).TensorPanel(root);
  }

  /** @internal */
  protected show(panel: TensorPanel): void {
    panel.show(this.name, this.#reading);
  }
}
