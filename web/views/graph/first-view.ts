// What a large graph shows at first, when it cannot be seen whole.
import { ancestors, type Item } from './hierarchy.js';
import type { Rectangle } from './layout-types.js';
import type { Scene } from './scene.js';

/** About what a pane shows at a scale that can be read, in the drawing's units. */
const VIEW = { width: 700, height: 900 };
/** Past this width a drawing is mostly long edges, with its boxes out of sight. */
const SPRAWLING_WIDTH = 1.75 * VIEW.width;
const FEWEST_BOXES = 5;

/** The deepest unfolded scopes if the drawing sprawls, unless folding them would leave next to nothing. */
export function scopesToFold({ boxes, width }: Scene): Item[] {
  if (width <= SPRAWLING_WIDTH) return [];
  const all = [...boxes.values()];
  const depthOf = (item: Item): number => ancestors(item).length;
  const open = all.filter(({ isOpen, item }) => isOpen && item.parent).map(({ item }) => item);
  const deepest = Math.max(...open.map(depthOf));
  const left = all.filter(({ item }) =>
    depthOf(item) < deepest ? !open.includes(item) : depthOf(item) === deepest,
  );
  return left.length < FEWEST_BOXES ? [] : open.filter((item) => depthOf(item) === deepest);
}

/** `start`, moved sideways if many more boxes would then be in view. */
export function busiestStart({ boxes }: Scene, start: Rectangle): Rectangle {
  const middle = (box: Rectangle): number => box.x + box.width / 2;
  const top = [...boxes.values()]
    .filter((box) => !box.isOpen && Math.abs(box.y - start.y) < VIEW.height)
    .slice(0, 500);
  const around = (box: Rectangle): Rectangle[] =>
    top.filter((other) => Math.abs(middle(other) - middle(box)) < VIEW.width / 3);
  const busiest = top.map(around).reduce((best, group) => (group.length > best.length ? group : best), []);
  if (busiest.length <= 1.5 * around(start).length) return start;
  return { ...start, x: busiest.reduce((sum, box) => sum + middle(box), 0) / busiest.length, width: 0 };
}
