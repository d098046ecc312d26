// What each node and scope cost in a profiled run, in words and as a tint.
import type { Costs, CostMeasure } from './types.js';
import { bytesLabel, timeLabel } from '../../ui/text.js';
import { ancestors, type Hierarchy, type Item } from './hierarchy.js';

/** As in drawing.css. */
export const HEAT_CLASSES = ['heat-1', 'heat-2', 'heat-3', 'heat-4'];

type Cost = Record<CostMeasure, number>;

export class Heat {
  readonly #costs = new Map<Item, Cost>();
  readonly #total: Cost = { time: 0, bytes: 0 };
  /** The node that cost the most. */
  readonly costliest: Item | undefined;

  /** Costs of nodes that the graph does not have are left out. */
  constructor(
    hierarchy: Hierarchy,
    costs: Costs | null = null,
    readonly measure: CostMeasure = 'time',
  ) {
    let most = 0;
    for (const { name, milliseconds, bytes = 0 } of costs ?? []) {
      const item = hierarchy.items.get(name);
      if (!item) continue;
      for (const sum of [this.#total, ...[item, ...ancestors(item)].map((each) => this.#sumFor(each))]) {
        sum.time += milliseconds;
        sum.bytes += bytes;
      }
      if (this.#amount(item) > most) [most, this.costliest] = [this.#amount(item), item];
    }
  }

  #sumFor(item: Item): Cost {
    const sum = this.#costs.get(item) ?? { time: 0, bytes: 0 };
    this.#costs.set(item, sum);
    return sum;
  }

  #amount(item: Item): number {
    return this.#costs.get(item)?.[this.measure] ?? 0;
  }

  get isEmpty(): boolean {
    return !this.#costs.size;
  }

  /** The class of each item, in quarters of the highest cost among `shown`. One that cost nothing has none. */
  scale(shown: Item[]): (item: Item) => string {
    const most = shown.reduce((high, item) => Math.max(high, this.#amount(item)), 0);
    return (item) => HEAT_CLASSES[Math.ceil((this.#amount(item) / most) * HEAT_CLASSES.length) - 1] ?? '';
  }

  /** The chosen measure and its share of the whole, such as `8 ms 89%`. */
  brief(item: Item): string | undefined {
    if (!this.#costs.has(item)) return undefined;
    const amount = this.#amount(item);
    const percent = amount && (100 * amount) / this.#total[this.measure];
    const share = percent && percent < 1 ? '<1' : Math.round(percent);
    return `${(this.measure === 'time' ? timeLabel : bytesLabel)(amount)} ${share}%`;
  }

  /** Both measures. Without an item, of the whole run. */
  full(item?: Item): string | undefined {
    const cost = item ? this.#costs.get(item) : this.#total;
    return cost && `${timeLabel(cost.time)} · ${bytesLabel(cost.bytes)}`;
  }
}
