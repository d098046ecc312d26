// Matplotlib's strokes, markers and text as ECharts's options.
import type { Caption, PlacedCaption, Stroke } from './description.js';

export const lineStyle = (stroke: Stroke | null) =>
  stroke
    ? { color: stroke.color, width: stroke.width, type: stroke.dashes.length ? stroke.dashes : 'solid' }
    : { opacity: 0 };

/** For a graphic element, whose keys differ from a series'. */
export const outline = (stroke?: Stroke | null) =>
  stroke ? { stroke: stroke.color, lineWidth: stroke.width, lineDash: stroke.dashes } : {};

const PLUS = 'path://M4 0h2v4h4v2h-4v4h-2v-4h-4v-2h4z';
const SYMBOLS: Record<string, [symbol: string, scale?: number, degrees?: number]> = {
  '.': ['circle', 0.5],
  ',': ['rect', 0.15],
  s: ['rect'],
  D: ['diamond', 1.4],
  d: ['diamond'],
  '^': ['triangle'],
  '<': ['triangle', 1, 90],
  v: ['triangle', 1, 180],
  '>': ['triangle', 1, 270],
  '+': [PLUS],
  x: [PLUS, 1.3, 45],
  '*': ['path://M5 0L6.1 3.5H9.8L6.8 5.6L7.9 9L5 6.9L2.1 9L3.2 5.6L.2 3.5H3.9z'],
  '|': ['path://M0 0h1v8h-1z'],
  _: ['path://M0 0h8v1h-8z'],
};

export function symbolStyle(shape: string, size: number) {
  const [symbol, scale = 1, symbolRotate = 0] = SYMBOLS[shape] ?? ['circle'];
  return { symbol, symbolSize: size * scale, symbolRotate, symbolKeepAspect: true };
}

export const font = ({ color, size }: Caption) => ({ color, fontSize: size });

export const textElement = (caption: PlacedCaption) => ({
  type: 'text',
  x: caption.x,
  y: caption.y,
  z: 100,
  rotation: (caption.rotation * Math.PI) / 180,
  style: {
    text: caption.text,
    fill: caption.color,
    fontSize: caption.size,
    align: caption.align,
    verticalAlign: caption.baseline,
  },
});
