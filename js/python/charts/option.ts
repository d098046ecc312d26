// A whole figure as ECharts's option. Each of Matplotlib's axes is a grid there.
import type { Axes, Axis, Figure } from './description.js';
import { legendOf } from './legend.js';
import { allSeries } from './series.js';
import { font, textElement } from './styles.js';

const LINE_WIDTH = 0.8;

function axisOption(figure: Figure, axis: Axis, isUpright: boolean) {
  const { limits, ticks, tickStyle, label } = axis;
  const texts = new Map(ticks);
  const customValues = [...texts.keys()];
  const show = ticks.length > 0;
  const longest = Math.max(0, ...ticks.map(([, text]) => text.length));
  const isAcross = isUpright !== Math.abs(tickStyle.rotation) >= 45;
  const [near, far] = isUpright ? ['left', 'right'] : ['bottom', 'top'];
  return {
    type: axis.isLog ? 'log' : 'value',
    min: Math.min(...limits),
    max: Math.max(...limits),
    inverse: limits[0] > limits[1],
    position: axis.isOpposite ? far : near,
    name: label?.text,
    nameLocation: 'middle',
    nameGap: 10 + tickStyle.size * (isAcross ? 0.55 * longest : 1),
    nameMoveOverlap: false,
    nameTextStyle: label && font(label),
    axisLine: { show: false, onZero: false },
    axisTick: { show, customValues, length: 3.5, lineStyle: { color: figure.ink, width: LINE_WIDTH } },
    axisLabel: {
      show,
      customValues,
      formatter: (place: number) => texts.get(place) ?? '',
      margin: 6,
      rotate: tickStyle.rotation,
      showMinLabel: true,
      showMaxLabel: true,
      ...font(tickStyle),
    },
    splitLine: { show: show && axis.hasGrid, lineStyle: { color: figure.gridColor, width: LINE_WIDTH } },
  };
}

function gridOption({ box: [left, top, width, height], isOn, background }: Axes) {
  const look = { show: isOn, backgroundColor: background, borderWidth: 0 };
  return { left, top, width, height, outerBoundsMode: 'none', ...look };
}

/** The border goes over the marks, where a grid's own would go under them. */
function surroundings(figure: Figure, axes: Axes): object[] {
  const [x, y, width, height] = axes.box;
  const style = { fill: 'none', stroke: figure.ink, lineWidth: LINE_WIDTH };
  const border = { type: 'rect', z: 6, shape: { x, y, width, height }, style };
  const above = y - (axes.x.isOpposite ? 20 : 5);
  const title = textElement({
    ...axes.title,
    x: x + width / 2,
    y: above,
    align: 'center',
    baseline: 'bottom',
  });
  return axes.isOn ? [border, title] : [title];
}

export function optionOf(figure: Figure) {
  const all = figure.axes;
  const legends = all.map((axes, i) =>
    axes.legend?.entries.length ? legendOf(figure, axes, axes.legend, `${i}.`) : undefined,
  );
  const axesAlong = (name: 'x' | 'y') =>
    all.map((axes, gridIndex) => ({
      ...axisOption(figure, axes[name], name === 'y'),
      gridIndex,
      show: axes.isOn,
    }));
  return {
    animation: false,
    backgroundColor: figure.background,
    textStyle: { fontFamily: 'sans-serif' },
    grid: all.map(gridOption),
    xAxis: axesAlong('x'),
    yAxis: axesAlong('y'),
    legend: legends.flatMap((legend) => legend?.component ?? []),
    graphic: [...all.flatMap((axes) => surroundings(figure, axes)), ...figure.texts.map(textElement)],
    series: all.flatMap((axes, i) =>
      [...allSeries(axes), ...(legends[i]?.keys ?? [])].map((series) => ({
        ...series,
        xAxisIndex: i,
        yAxisIndex: i,
        silent: true,
        progressive: 0,
      })),
    ),
  };
}
