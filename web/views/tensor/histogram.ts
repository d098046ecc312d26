import { fill, html } from '../../ui/dom.js';
import { counted, grouped } from '../../ui/text.js';
import type { Numbers, Statistics } from './elements.js';
import { labelsBetween } from './range-labels.js';

const MAX_BINS = 40;

/** Of all the finite elements, whatever the slice. Whole numbers get bins of a whole width. */
export function histogram(data: Numbers, { min, max, finite }: Statistics): HTMLElement {
  const isWhole = !data[Symbol.toStringTag].startsWith('Float');
  const wanted = Math.min(MAX_BINS, Math.max(8, Math.ceil(Math.sqrt(finite))));
  const step = isWhole ? Math.ceil((max - min + 1) / MAX_BINS) : max / wanted - min / wanted;
  const bins = isWhole ? Math.floor((max - min) / step) + 1 : step ? wanted : 1;
  const counts = new Uint32Array(bins);
  const [divisor, origin] = [step || 1, min / (step || 1)];
  for (let i = 0; i < data.length; i++) {
    const value = Number(data[i]);
    if (!Number.isFinite(value)) continue;
    const bin = Math.min(bins - 1, Math.floor(isWhole ? (value - min) / divisor : value / divisor - origin));
    counts[bin] = (counts[bin] as number) + 1;
  }

  // Halves keep the widest float64 range finite.
  const edge = (bin: number): number => 2 * (min / 2 + bin * (step / 2));
  const tickText = labelsBetween(min, max, step);
  const text = isWhole ? String : tickText;
  const tallest = Math.max(...counts);
  const readout = html('output');
  const bars = Array.from(counts, (count, bin) => {
    const [from, to] = [edge(bin), edge(bin + 1) - Number(isWhole)];
    const label = `${text(from)}${from === to ? '' : ` to ${text(to)}`}: ${counted(count, 'value')}`;
    const bar = html('div', { class: from + to < 0 ? 'negative' : undefined });
    bar.style.height = count ? `max(1px, ${(100 * count) / tallest}%)` : '0';
    const column = html('div', { role: 'img', 'aria-label': label }, bar);
    column.onpointerenter = () => fill(readout, label);
    return column;
  });
  const ticks = (bins > 1 ? [min, min / 2 + max / 2, max] : [min]).map((tick) =>
    html('span', {}, tickText(tick)),
  );
  return html(
    'div',
    { class: 'histogram' },
    html('div', { class: 'bars', role: 'group', 'aria-label': 'Histogram' }, ...bars),
    html('div', { class: 'ticks' }, ...ticks),
    html(
      'div',
      { class: 'caption' },
      html('span', {}, `${counted(finite, 'finite value')}, up to ${grouped(tallest)} in a bar`),
      readout,
    ),
  );
}
