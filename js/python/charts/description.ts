// A figure as python/matplotlib describes it. Lengths are in points, and colours are CSS.

export type Point = [x: number, y: number];

/** Which of a mark's coordinates are fractions of the axes, and not data. */
export type Spans = '' | 'x' | 'y' | 'xy';

export interface Stroke {
  color: string;
  width: number;
  dashes: number[];
}

export interface Caption {
  text: string;
  size: number;
  color: string;
  align: 'left' | 'center' | 'right';
  baseline: 'top' | 'middle' | 'bottom';
  /** In degrees, anticlockwise. */
  rotation: number;
}

export type PlacedCaption = Caption & { x: number; y: number };

export interface Line {
  kind: 'line';
  /** Null leaves a gap. */
  x: (number | null)[];
  y: (number | null)[];
  spans: Spans;
  stroke: Stroke | null;
  step: 'start' | 'middle' | 'end' | null;
  /** Its `shape` is one of Matplotlib's marker characters. */
  marker?: { shape: string; size: number; fill: string; edge: string };
}

export interface Points {
  kind: 'points';
  x: (number | null)[];
  y: (number | null)[];
  shape: string;
  sizes: (number | null)[];
  fills: string[];
  edge: string | null;
  edgeWidth: number;
}

export interface Shape {
  kind: 'shape';
  ring: Point[];
  spans: Spans;
  fill: string;
  stroke?: Stroke | null;
}

export interface Picture {
  kind: 'image';
  /** RGB or RGBA bytes, in base 64. */
  pixels: string;
  width: number;
  height: number;
  /** Where its first and last columns end, then its last and first rows. */
  bounds: [number, number, number, number];
  opacity: number;
}

export interface Contours {
  kind: 'contours';
  x: number[];
  y: number[];
  z: (number | null)[];
  levels: number[];
  /** One for each band between two levels. */
  fills?: string[];
  /** One for each level. */
  strokes?: (Stroke | null)[];
}

export type Label = PlacedCaption & { kind: 'text'; spans: Spans };

export type Mark = Line | Points | Shape | Picture | Contours | Label;

export interface Axis {
  /** The first is the greater on an inverted axis. */
  limits: [number, number];
  isLog: boolean;
  /** On the top or the right. */
  isOpposite: boolean;
  hasGrid: boolean;
  ticks: [place: number, text: string][];
  tickStyle: Caption;
  label: Caption | null;
}

export interface Legend {
  entries: { label: string; mark: Mark }[];
  /** As Matplotlib names it, such as `upper left` or `best`. */
  place: string;
  style: Caption;
}

export interface Axes {
  box: [left: number, top: number, width: number, height: number];
  isOn: boolean;
  background: string;
  title: Caption;
  x: Axis;
  y: Axis;
  marks: Mark[];
  legend: Legend | null;
}

export interface Figure {
  width: number;
  height: number;
  pixelsPerPoint: number;
  background: string;
  ink: string;
  gridColor: string;
  axes: Axes[];
  texts: PlacedCaption[];
}
