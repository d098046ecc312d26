// A drawing's unconnected pieces, set in rows. Side by side, they would make it so wide that its text is tiny.
import type { Level, Link, PlacedLevel, Point, Route, Size } from './layout-types.js';

/** Of a usual pane. A drawing that is no wider than this is shown at full size, so it is left in one row. */
const PANE = { width: 500, height: 360 };

/** Indices of boxes, and the links among them. */
interface Piece {
  boxes: number[];
  links: Link[];
}

function piecesOf(count: number, links: Link[]): Piece[] {
  let labels = Array.from({ length: count }, (_, box) => box);
  for (const { from, to } of links) {
    const [kept, merged] = [labels[from], labels[to]];
    if (kept !== merged) labels = labels.map((label) => (label === merged ? (kept as number) : label));
  }
  return Array.from(new Set(labels), (label) => ({
    boxes: labels.flatMap((each, box) => (each === label ? box : [])),
    links: links.filter(({ from }) => labels[from] === label),
  }));
}

function inRows(sizes: Size[], limit: number): Size & { corners: Point[] } {
  const rows: Size[][] = [];
  const widthOf = (row: Size[]): number => row.reduce((sum, { width }) => sum + width, 0);
  for (const size of sizes) {
    const row = rows.at(-1);
    if (row && widthOf(row) + size.width <= limit) row.push(size);
    else rows.push([size]);
  }
  const width = Math.max(...rows.map(widthOf));
  const corners: Point[] = [];
  let y = 0;
  for (const row of rows) {
    let x = (width - widthOf(row)) / 2;
    for (const size of row) {
      corners.push({ x, y });
      x += size.width;
    }
    y += Math.max(...row.map(({ height }) => height));
  }
  return { width, height: y, corners };
}

/** The rows that need the least shrinking to fit a pane. */
function bestRows(sizes: Size[]): ReturnType<typeof inRows> {
  const excess = ({ width, height }: Size): number => Math.max(1, width / PANE.width, height / PANE.height);
  let best = inRows(sizes, Infinity);
  for (let limit = best.width; limit > PANE.width / 2; limit *= 0.9) {
    const rows = inRows(sizes, limit);
    if (excess(rows) < excess(best)) best = rows;
  }
  return best;
}

export const shifted = ({ x, y }: Point, by: Point): Point => ({ x: x + by.x, y: y + by.y });

export const shiftedRoute = ({ bends, leaves, arrives, label }: Route, by: Point): Route => ({
  bends: bends.map((bend) => shifted(bend, by)),
  leaves: leaves + by.y,
  arrives: arrives + by.y,
  label: label && shifted(label, by),
});

/** Lays out the root level, whose links all stay inside it. `place` lays out one piece. */
export function placeInPieces(
  sizes: Size[],
  level: Level,
  place: (sizes: Size[], level: Level) => PlacedLevel,
): PlacedLevel {
  const pieces = piecesOf(sizes.length, level.links);
  const placed = pieces.map(({ boxes, links }) =>
    place(
      boxes.map((box) => sizes[box] as Size),
      {
        ...level,
        links: links.map((link) => ({ ...link, from: boxes.indexOf(link.from), to: boxes.indexOf(link.to) })),
      },
    ),
  );
  const { width, height, corners } = bestRows(placed);
  const centres: Point[] = [];
  const routes = new Map<Link | undefined, Route | null>();
  pieces.forEach(({ boxes, links }, i) => {
    const [piece, corner] = [placed[i] as PlacedLevel, corners[i] as Point];
    piece.centres.forEach((centre, j) => (centres[boxes[j] as number] = shifted(centre, corner)));
    piece.routes.forEach((route, j) => routes.set(links[j], route && shiftedRoute(route, corner)));
  });
  return { width, height, centres, routes: level.links.map((link) => routes.get(link) ?? null) };
}
