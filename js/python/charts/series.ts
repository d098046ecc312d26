// Each kind of mark as a series of ECharts.
import { encode } from 'fast-png';
import { contourElements } from './contours.js';
import type { Axes, Line, Mark, Picture, Points, Shape } from './description.js';
import { placeOf, valueAt } from './places.js';
import { lineStyle, outline, symbolStyle, textElement } from './styles.js';

function line(axes: Axes, mark: Line): object {
  const [x, y] = (['x', 'y'] as const).map((name) =>
    mark[name].map((value) =>
      value !== null && mark.spans.includes(name) ? valueAt(axes[name], value) : value,
    ),
  ) as [Line['x'], Line['y']];
  const { marker, stroke, step } = mark;
  return {
    type: 'line',
    data: x.map((value, i) => [value, y[i]]),
    step: step ?? false,
    lineStyle: lineStyle(stroke),
    ...(marker ? symbolStyle(marker.shape, marker.size) : { symbol: 'none' }),
    itemStyle: { color: marker?.fill ?? stroke?.color, borderColor: marker?.edge, borderWidth: 0.5 },
  };
}

function points({ x, y, shape, sizes, fills, edge, edgeWidth }: Points): object {
  return {
    type: 'scatter',
    ...symbolStyle(shape, 1),
    itemStyle: { color: fills[0], opacity: 1, borderColor: edge, borderWidth: edge ? edgeWidth : 0 },
    data: x.map((value, i) => ({
      value: [value, y[i]],
      symbolSize: symbolStyle(shape, sizes[i] ?? 0).symbolSize,
      itemStyle: { color: fills[i] },
    })),
  };
}

const polygon = (axes: Axes, { ring, spans, fill, stroke }: Shape) => ({
  type: 'polygon',
  shape: { points: ring.map((corner) => placeOf(axes, corner, spans)) },
  style: { fill, ...outline(stroke) },
});

function picture(axes: Axes, { pixels, width, height, bounds, opacity }: Picture): object {
  const data = Uint8Array.from(atob(pixels), (character) => character.charCodeAt(0));
  const png = encode({ width, height, data, channels: data.length / (width * height) });
  const image = `data:image/png;base64,${btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(''))}`;
  const [x, y] = placeOf(axes, [bounds[0], bounds[3]]);
  const [right, bottom] = placeOf(axes, [bounds[1], bounds[2]]);
  const size = { width: Math.abs(right - x), height: Math.abs(bottom - y) };
  const flips = { scaleX: Math.sign(right - x), scaleY: Math.sign(bottom - y) };
  return { type: 'image', x, y, ...flips, style: { image, opacity, ...size } };
}

const custom = (children: object[], color?: string) => ({
  type: 'custom',
  clip: true,
  data: [0],
  itemStyle: { color },
  renderItem: () => ({ type: 'group', children }),
});

/** Its `z` stacks the kinds as Matplotlib does. */
export function seriesOf(axes: Axes, mark: Mark): object {
  switch (mark.kind) {
    case 'image':
      return { ...custom([picture(axes, mark)]), z: 1 };
    case 'contours':
      return { ...custom(contourElements(axes, mark)), z: mark.fills ? 1 : 4 };
    case 'shape':
      return { ...custom([polygon(axes, mark)], mark.fill), z: 2 };
    case 'points':
      return { ...points(mark), z: 3 };
    case 'line':
      return { ...line(axes, mark), z: 4 };
    case 'text': {
      const [x, y] = placeOf(axes, [mark.x, mark.y], mark.spans);
      return { ...custom([textElement({ ...mark, x, y })]), clip: false, z: 5 };
    }
  }
}

/** The shapes share one series, since a mesh has thousands. */
export function allSeries(axes: Axes): object[] {
  const shapes = axes.marks.filter((mark) => mark.kind === 'shape').map((shape) => polygon(axes, shape));
  const others = axes.marks.filter((mark) => mark.kind !== 'shape').map((mark) => seriesOf(axes, mark));
  return [...others, { ...custom(shapes), z: 2 }];
}
