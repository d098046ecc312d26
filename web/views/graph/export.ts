// A drawing as a file. Its styles become plain attributes, which every SVG editor understands.
import { svg } from '../../ui/dom.js';
import type { Size } from './layout-types.js';

const SHAPE = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-opacity',
  'stroke-dasharray',
  'stroke-linecap',
];
const TEXT = ['fill', 'font-family', 'font-size', 'font-weight', 'text-anchor'];

/** Mixed colours compute to `color(srgb …)`, which editors do not read. */
const plain = (value: string): string =>
  value.replace(
    /^color\(srgb (\S+) (\S+) ([^\s)]+)\)$/,
    (_, ...parts: string[]) =>
      `rgb(${parts
        .slice(0, 3)
        .map((part) => Math.round(Number(part) * 255))
        .join(', ')})`,
  );

/** The drawing is put in `root` for a moment, since its styles apply only there. */
export function exportDrawing(drawing: SVGElement, { width, height }: Size, root: ShadowRoot): string {
  const paper = svg('rect', { class: 'paper', width, height });
  const file = svg('svg', { width, height, viewBox: `0 0 ${width} ${height}`, hidden: '' }, paper, drawing);
  root.append(file);
  const looks = new Map<string, [string, string][]>();
  const parts = [...file.querySelectorAll('rect, path, text')].map((part) => {
    const key = [part.tagName, part.getAttribute('class'), part.parentElement?.getAttribute('class')].join();
    if (!looks.has(key)) {
      const style = getComputedStyle(part);
      looks.set(
        key,
        (part.tagName === 'text' ? TEXT : SHAPE).map((name) => [name, plain(style.getPropertyValue(name))]),
      );
    }
    return { part, look: looks.get(key) ?? [] };
  });
  file.remove();
  file.removeAttribute('hidden');
  for (const { part, look } of parts) for (const [name, value] of look) part.setAttribute(name, value);
  return new XMLSerializer().serializeToString(file);
}
