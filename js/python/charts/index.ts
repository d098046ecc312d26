// Draws the figures of python/matplotlib. It is bundled as a script inside Python's archive, and speaks JSON.
import { color, rgb } from 'd3-color';
import * as chromatic from 'd3-scale-chromatic';
import { CustomChart, LineChart, ScatterChart } from 'echarts/charts';
import { GraphicComponent, GridSimpleComponent, LegendPlainComponent } from 'echarts/components';
import { init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import type { Figure } from './description.js';
import { optionOf } from './option.js';

use([
  CustomChart,
  LineChart,
  ScatterChart,
  GraphicComponent,
  GridSimpleComponent,
  LegendPlainComponent,
  SVGRenderer,
]);

/** Characters that XML allows in no form. */
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export function toSvg(description: string): string {
  const figure = JSON.parse(description) as Figure;
  const { width, height, pixelsPerPoint } = figure;
  const chart = init(null, null, { renderer: 'svg', ssr: true, width, height });
  try {
    chart.setOption(optionOf(figure));
    const [wide, high] = [width, height].map((points) => Math.round(points * pixelsPerPoint));
    // `optimizeSpeed` is the older name of `pixelated`, and the one that resvg knows.
    const size = `<svg width="${wide}" height="${high}" image-rendering="optimizeSpeed"`;
    return chart
      .renderToSVGString()
      .replace(/^<svg width="[^"]*" height="[^"]*"/, size)
      .replaceAll('<image ', '<image preserveAspectRatio="none" ')
      .replace(NOT_XML, '\uFFFD');
  } finally {
    chart.dispose();
  }
}

/** A CSS colour's red, green, blue and opacity from 0 to 1, or null. */
export function channels(css: string): string {
  const parsed = color(css)?.rgb();
  return JSON.stringify(parsed ? [parsed.r / 255, parsed.g / 255, parsed.b / 255, parsed.opacity] : null);
}

/** The colours of a map that d3 has, or null. */
export function palette(name: string): string {
  const maps: Record<string, unknown> = chromatic;
  const key = name.charAt(0).toUpperCase() + name.slice(1);
  const blend = maps[`interpolate${key}`] as ((place: number) => string) | undefined;
  const sampled = blend && Array.from({ length: 256 }, (_, i) => rgb(blend(i / 255)).formatHex());
  return JSON.stringify(sampled ?? maps[`scheme${key}`] ?? null);
}
