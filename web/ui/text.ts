export { shapeText as shapeLabel } from '../../js/inspect/portable.js';

export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));

export const grouped = (count: number): string => count.toLocaleString('en');

export const counted = (count: number, noun: string): string =>
  `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Cuts out the middle, because names often differ only at their ends. */
export function shortened(text: string, limit: number): string {
  const tail = Math.floor(limit / 2);
  return text.length <= limit ? text : `${text.slice(0, limit - tail - 1)}…${text.slice(-tail)}`;
}

const threeDigits = (value: number): number => Number(value.toPrecision(3));

export function timeLabel(milliseconds: number): string {
  if (milliseconds < 0.001) return '<1 µs';
  return milliseconds < 1 ? `${Math.round(milliseconds * 1000)} µs` : `${threeDigits(milliseconds)} ms`;
}

export function bytesLabel(bytes: number): string {
  const power = clamp(Math.floor(Math.log10(threeDigits(bytes)) / 3), 0, 3);
  return `${threeDigits(bytes / 1000 ** power)} ${['B', 'kB', 'MB', 'GB'][power] ?? ''}`;
}
