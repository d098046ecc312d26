// A legend, and the series without data that give its keys their looks.
import type { Axes, Figure, Legend } from './description.js';
import { fraction } from './places.js';
import { seriesOf } from './series.js';
import { font } from './styles.js';

const INSET = 5;
const CORNERS = ['upper right', 'upper left', 'lower left', 'lower right'];

function emptiestCorner(axes: Axes): string {
  const points = axes.marks.flatMap((mark) => {
    if (mark.kind === 'shape') return mark.ring;
    return mark.kind === 'line' || mark.kind === 'points' ? mark.x.map((x, i) => [x, mark.y[i]]) : [];
  });
  const isNear = (part: number, isFarEnd: boolean): boolean => (isFarEnd ? part > 0.65 : part < 0.35);
  const counts = CORNERS.map(
    (corner) =>
      points.filter(
        ([x, y]) =>
          isNear(fraction(axes.x, x ?? NaN), corner.endsWith('right')) &&
          isNear(fraction(axes.y, y ?? NaN), corner.startsWith('upper')),
      ).length,
  );
  return CORNERS[counts.indexOf(Math.min(...counts))] as string;
}

function position(figure: Figure, axes: Axes, { place, entries, style }: Legend): object {
  const [left, top, width, height] = axes.box;
  const words = (place === 'best' ? emptiestCorner(axes) : place).split(' ');
  const across = words.includes('right')
    ? { left: 'auto', right: figure.width - left - width + INSET }
    : { left: left + (words.includes('left') ? INSET : width * 0.4) };
  const middle = (height - entries.length * style.size * 1.5) / 2;
  const down = words.includes('lower')
    ? { top: 'auto', bottom: figure.height - top - height + INSET }
    : { top: top + (words.includes('upper') ? INSET : middle), bottom: 'auto' };
  return { ...across, ...down };
}

/** ECharts matches keys to series by name, and labels may repeat, so the names are numbers after `prefix`. */
export function legendOf(figure: Figure, axes: Axes, legend: Legend, prefix: string) {
  const labels = new Map(legend.entries.map(({ label }, i) => [`${prefix}${i}`, label]));
  const keys = legend.entries.map(({ mark }, i) => ({
    ...seriesOf(axes, mark),
    name: `${prefix}${i}`,
    data: [],
  }));
  const component = {
    ...position(figure, axes, legend),
    data: legend.entries.map(({ mark }, i) => ({
      name: `${prefix}${i}`,
      symbolRotate: 'inherit',
      // A line's key has a dot unless it is made transparent.
      ...(mark.kind === 'line' && !mark.marker && { itemStyle: { opacity: 0 } }),
    })),
    formatter: (name: string) => labels.get(name),
    orient: 'vertical',
    align: 'left',
    z: 10,
    itemGap: 4,
    itemWidth: 20,
    itemHeight: 7,
    textStyle: font(legend.style),
    backgroundColor: figure.background,
    borderColor: '#cccccc',
    borderWidth: 0.8,
    borderRadius: 2,
  };
  return { component, keys };
}
