import { html } from '../ui/dom.js';

export const pane = (name: string, ...children: Node[]): HTMLElement =>
  html('div', { class: `pane ${name}` }, ...children);

/** The strip of controls at the top of a pane. */
export const bar = (...children: Node[]): HTMLElement => html('div', { class: 'bar' }, ...children);
