// The strip that explains the tints, and chooses what they measure.
import { button, fill, html } from '../../ui/dom.js';
import type { CostMeasure } from './types.js';
import { shortened } from '../../ui/text.js';
import { HEAT_CLASSES, type Heat } from './heat.js';

export class HeatKey {
  readonly #menu = html('select', { 'aria-label': 'Tint by' }, new Option('time'), new Option('bytes'));
  readonly #facts = html('span');
  readonly element = html(
    'div',
    { class: 'heat-key', role: 'group', 'aria-label': 'Costs', hidden: '' },
    this.#menu,
    html(
      'span',
      { class: 'muted', title: 'Each colour covers a quarter of the highest cost among the visible boxes' },
      'less ',
      ...HEAT_CLASSES.map((step) => html('span', { class: `swatch ${step}` })),
      ' more',
    ),
    this.#facts,
  );

  constructor(
    onMeasure: (measure: CostMeasure) => void,
    private readonly select: (name: string) => void,
  ) {
    this.#menu.onchange = () => onMeasure(this.#menu.value as CostMeasure);
  }

  show(heat: Heat): void {
    const name = heat.costliest?.node?.name;
    const hadFocus = this.#facts.matches(':focus-within');
    const link = name
      ? button(shortened(name, 28), () => this.select(name), { class: 'link', title: name })
      : null;
    this.element.hidden = heat.isEmpty;
    this.#menu.value = heat.measure;
    fill(this.#facts, `${heat.full() ?? ''} in total`, link && ', most in ', link);
    if (hadFocus) link?.focus();
  }
}
