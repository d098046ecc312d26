// What crosses between the page and the layout worker.
export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rectangle = Point & Size;

/** The height of an unfolded scope's title. */
export const HEADER = 26;
/** In place of a box's index: beyond this scope. */
export const OUTSIDE = -1;

export interface Link {
  from: number;
  to: number;
  labelWidth: number;
}

/** The contents of one unfolded scope. */
export interface Level {
  /** A size, or the index of the level that the box holds. */
  boxes: (Size | number)[];
  links: Link[];
  minWidth: number;
  isRoot: boolean;
}

export interface Route {
  bends: Point[];
  /** The heights at which it leaves its first rank and reaches its last. */
  leaves: number;
  arrives: number;
  label: Point | null;
}

/** Measured from the scope's top left corner. */
export interface PlacedLevel extends Size {
  centres: Point[];
  /** Null for a link that was too costly to route. */
  routes: (Route | null)[];
}

export type LayoutAnswer = 'ready' | { id: number; placed: PlacedLevel[] | null };
