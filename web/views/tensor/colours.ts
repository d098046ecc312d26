// Blue below zero and orange above, which every common kind of colour blindness tells apart. Strength is opacity,
// so zero is the page's own background in either theme.
import type { Statistics } from './elements.js';

export type Colour = readonly [red: number, green: number, blue: number, alpha: number];

export const NAN: Colour = [255, 221, 0, 255];
export const INFINITE: Colour = [128, 128, 128, 255];

export interface Scale {
  low: number;
  high: number;
  colour(value: number): Colour;
}

export function scaleOf({ min, max, finite }: Statistics): Scale {
  const reach = finite ? Math.max(Math.abs(min), Math.abs(max)) || 1 : 1;
  // Values that are all far from zero would look alike on a scale that starts there.
  const nearest = min > 0 ? min : max < 0 ? -max : 0;
  const floor = nearest > reach / 2 && nearest < reach ? nearest : 0;
  return {
    low: min < 0 ? -reach : floor,
    high: max > 0 || min >= 0 ? reach : 0 - floor,
    colour(value) {
      if (!Number.isFinite(value)) return Number.isNaN(value) ? NAN : INFINITE;
      const alpha = Math.max(0, (Math.abs(value) - floor) / (reach - floor)) * 255;
      return value < 0 ? [38, 112, 232, alpha] : [228, 96, 16, alpha];
    },
  };
}

export const cssColour = ([red, green, blue, alpha]: Colour, opacity = 1): string =>
  `rgb(${red} ${green} ${blue} / ${((alpha / 255) * opacity).toFixed(3)})`;
