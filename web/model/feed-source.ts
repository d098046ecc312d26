// What the page tells the worker to feed a placeholder from.
import type { TableOptions } from '../../js/inspect/portable.js';

/** The values of black and of white, and the ends of random values. */
export type Range = readonly [from: number, to: number];

export interface FeedSource {
  /** Without one, the values are random. */
  file: File | undefined;
  range: Range;
  table: TableOptions;
}

export function kindOfFeed({ name, type }: File): 'image' | 'array' | 'table' | undefined {
  if (type.startsWith('image/') || /\.(png|jpe?g|gif|webp|bmp|avif)$/i.test(name)) return 'image';
  if (/\.(np[yz]|safetensors)$/i.test(name)) return 'array';
  return /\.[ct]sv$/i.test(name) ? 'table' : undefined;
}
