// The controls that choose two axes to show, and an index along each of the others.
import { html } from '../../ui/dom.js';
import { clamp } from '../../ui/text.js';
import type { Slice } from './plane.js';

/** These and the index pickers change `slice` in place. */
export function axisPickers(shape: readonly number[], slice: Slice, onChange: () => void): HTMLElement[] {
  const picker = (label: string, own: 'rowAxis' | 'columnAxis', other: typeof own): HTMLElement => {
    const select = html(
      'select',
      { id: own, 'aria-label': `Axis for ${label}` },
      ...shape.map((size, axis) => html('option', {}, `axis ${axis} (${size})`)),
    );
    select.selectedIndex = slice[own];
    select.onchange = () => {
      if (slice[other] === select.selectedIndex) slice[other] = slice[own];
      slice[own] = select.selectedIndex;
      onChange();
    };
    return html('label', {}, label, select);
  };
  return [picker('rows', 'rowAxis', 'columnAxis'), picker('columns', 'columnAxis', 'rowAxis')];
}

export function indexPicker(axis: number, size: number, slice: Slice, onChange: () => void): HTMLElement {
  const limits = { min: 0, max: size - 1, value: slice.indices[axis] };
  const slider = html('input', { type: 'range', ...limits, 'aria-label': `Slide along axis ${axis}` });
  const field = html('input', { type: 'number', ...limits, 'aria-label': `Index on axis ${axis}` });
  for (const input of [slider, field]) {
    input.oninput = () => {
      if (!input.value) return;
      slice.indices[axis] = clamp(Math.round(input.valueAsNumber), 0, size - 1);
      slider.value = field.value = String(slice.indices[axis]);
      onChange();
    };
  }
  return html('span', {}, `axis ${axis}`, slider, field);
}
