// From data to points of the figure.
import type { Axes, Axis, Point, Spans } from './description.js';

/** How far along the axis a value is, from 0 to 1. */
export function fraction({ limits, isLog }: Axis, value: number): number {
  // A bar that starts at zero reaches below any logarithmic axis.
  const warp = (x: number): number => (isLog ? Math.log(Math.max(x, Number.MIN_VALUE)) : x);
  return (warp(value) - warp(limits[0])) / (warp(limits[1]) - warp(limits[0]));
}

export function valueAt({ limits: [start, end], isLog }: Axis, part: number): number {
  return isLog ? start * (end / start) ** part : start + (end - start) * part;
}

export function placeOf(axes: Axes, [x, y]: Point, spans: Spans = ''): Point {
  const [left, top, width, height] = axes.box;
  return [
    left + width * (spans.includes('x') ? x : fraction(axes.x, x)),
    top + height * (1 - (spans.includes('y') ? y : fraction(axes.y, y))),
  ];
}
