// The heatmap, the sparse pattern and the image.
import type { DenseValue, TensorValue } from '../../model/value.js';
import { html, type Child } from '../../ui/dom.js';
import { cssColour, INFINITE, NAN, scaleOf, type Colour, type Scale } from './colours.js';
import { elementText, type Statistics } from './elements.js';
import { labelsBetween } from './range-labels.js';
import { ABSENT, hasChannels, type Plane } from './plane.js';
import type { Picture } from './raster.js';

const CLEAR: Colour = [0, 0, 0, 0];
const LISTED: Colour = [228, 96, 16, 255];

function key(label: string, colour: Colour): HTMLElement {
  const swatch = html('span', { class: 'key' });
  swatch.style.background = cssColour(colour);
  return html('span', {}, swatch, label);
}

function ramp(scale: Scale): HTMLElement {
  const { low, high } = scale;
  const stops = [low, low / 2 + high / 2, high].map((value) => cssColour(scale.colour(value)));
  const bar = html('span', { class: 'ramp' });
  bar.style.background = `linear-gradient(to right, ${stops.join()})`;
  const text = labelsBetween(low, high);
  return html('span', {}, text(low), bar, text(high));
}

function* nonFinite({ data }: TensorValue, plane: Plane): Iterable<[number, number]> {
  // A few are enough to catch the eye, and a plane full of them shows anyway.
  for (let row = 0, found = 0; row < plane.rows && found < 10_000; row++) {
    for (let column = 0; column < plane.columns; column++) {
      if (Number.isFinite(data[plane.at(row, column)] ?? 0)) continue;
      found++;
      yield [row, column];
    }
  }
}

const place = (plane: Plane, row: number, column: number): string =>
  `[${plane.coordinates(row, column).join(', ')}]`;

/** For a sparse value it is the pattern: where the elements are, whatever they hold. */
export function heatmap(value: TensorValue, plane: Plane, statistics: Statistics | null): Picture {
  const scale = statistics && !plane.listed ? scaleOf(statistics) : null;
  const { nans = 0, infinities = 0 } = statistics ?? {};
  const legend: Child[] = !scale
    ? [key('listed', LISTED), key('left out', CLEAR)]
    : value.dtype === 'bool'
      ? [key('true', scale.colour(1)), key('false', CLEAR)]
      : [ramp(scale), nans > 0 && key('NaN', NAN), infinities > 0 && key('±Inf', INFINITE)];
  return {
    label: scale ? 'Heatmap' : 'Pattern',
    plane,
    legend,
    keepsProportions: false,
    notable: plane.listed ?? (nans + infinities ? nonFinite(value, plane) : []),
    colour(row, column) {
      const index = plane.at(row, column);
      return index === ABSENT ? CLEAR : (scale?.colour(Number(value.data[index])) ?? LISTED);
    },
    describe(row, column) {
      const index = plane.at(row, column);
      return `${place(plane, row, column)} ${index === ABSENT ? 'holds nothing' : `= ${elementText(value, index)}`}`;
    },
  };
}

/** `plane` runs over the first channel, which the others follow in memory. */
export function image(value: DenseValue, plane: Plane, { min, max }: Statistics): Picture {
  const channels = hasChannels(value.shape) ? (value.shape.at(-1) as number) : 1;
  const isBytes = !value.dtype.includes('float') && value.dtype !== 'bool';
  const [black, white] = min < 0 || max > 255 ? [min, max] : isBytes ? [0, 255] : [0, Math.max(1, max)];
  const level = (index: number): number => ((Number(value.data[index]) - black) / (white - black || 1)) * 255;
  return {
    label: 'Image',
    plane,
    legend: [
      `${['grey', '', 'RGB', 'RGBA'][channels - 1]}, from ${[black, white].map(labelsBetween(black, white)).join(' to ')}`,
    ],
    keepsProportions: true,
    notable: [],
    colour(row, column) {
      const at = plane.at(row, column);
      const next = channels > 1 ? 1 : 0;
      return [level(at), level(at + next), level(at + 2 * next), channels === 4 ? level(at + 3) : 255];
    },
    describe(row, column) {
      const texts = Array.from({ length: channels }, (_, i) => elementText(value, plane.at(row, column) + i));
      return `row ${row}, column ${column} = ${texts.join(', ')}`;
    },
  };
}
