// Contour lines and the bands between them, as graphic elements.
import { contours } from 'd3-contour';
import type { Axes, Contours, Point } from './description.js';
import { placeOf } from './places.js';
import { outline } from './styles.js';

/** d3 puts the first sample at 0.5, and closes its rings half a cell outside the grid. */
function coordinate(grid: number[], index: number): number {
  const at = Math.min(Math.max(index - 0.5, 0), grid.length - 1);
  const [before = 0, after = before] = grid.slice(Math.floor(at));
  return before + (after - before) * (at % 1);
}

export function contourElements(axes: Axes, { x, y, z, levels, fills, strokes = [] }: Contours): object[] {
  const tracer = contours().size([x.length, y.length]);
  const heights = z.map((height) => height ?? NaN);
  const ringsAbove = (level: number) => tracer.contour(heights, level).coordinates.flat() as Point[][];
  const placed = ([i, j]: Point): string => placeOf(axes, [coordinate(x, i), coordinate(y, j)]).join(' ');
  const path = (pathData: string, style: object) => ({ type: 'path', shape: { pathData }, style });

  if (fills) {
    const last = levels.length - 1;
    // The last band includes its upper level.
    const areas = levels.map((level, i) =>
      ringsAbove(i === last ? level + 1e-9 * (Math.abs(level) || 1) : level),
    );
    return fills.map((fill, i) => {
      // A ring that is wound the other way is a hole.
      const holes = (areas[i + 1] ?? []).map((ring) => [...ring].reverse());
      const rings = [...(areas[i] ?? []), ...holes];
      return path(rings.map((ring) => `M${ring.map(placed).join('L')}Z`).join(''), { fill });
    });
  }

  const isInside = (point?: Point): boolean =>
    !!point && point[0] > 0 && point[0] < x.length && point[1] > 0 && point[1] < y.length;
  const open = (ring: Point[]): string =>
    ring.map((point, i) => (isInside(point) && isInside(ring[i - 1]) ? 'L' : 'M') + placed(point)).join('');
  return levels.map((level, i) =>
    path(ringsAbove(level).map(open).join(''), { fill: 'none', ...outline(strokes[i]) }),
  );
}
