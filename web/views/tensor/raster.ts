// A plane as a picture, with the value under the pointer or the keyboard's cursor. Heatmaps and images are both this.
import { fill, html, setAttributes, type Child } from '../../ui/dom.js';
import { clamp } from '../../ui/text.js';
import type { Colour } from './colours.js';
import type { Plane } from './plane.js';

const MAX_PIXELS = 512;
const MAX_CELL_SIZE = 44;
/** A plane this many times longer than wide is widened, unless it is an image. */
const THIN = 4;

export interface Picture {
  label: string;
  plane: Plane;
  colour(row: number, column: number): Colour;
  describe(row: number, column: number): string;
  /** Cells that must be seen even when a pixel stands for many. */
  notable: Iterable<readonly [row: number, column: number]>;
  keepsProportions: boolean;
  legend: Child[];
}

export class Raster {
  readonly #canvas = html('canvas', { tabindex: 0, role: 'img' });
  readonly #cursor = html('div', { class: 'cursor', hidden: '' });
  readonly #room = html(
    'div',
    { class: 'room' },
    html('div', { class: 'picture' }, this.#canvas, this.#cursor),
  );
  readonly #legend = html('div', { class: 'legend' });
  readonly #readout = html('output');
  readonly element = html(
    'div',
    { class: 'raster' },
    this.#room,
    html('div', { class: 'caption' }, this.#legend, this.#readout),
  );
  #picture: Picture | undefined;
  /** By pixel, the notable cells that took the place of the regular sample. */
  readonly #standIns = new Map<number, readonly [number, number]>();
  #pointed: [x: number, y: number] | null = null;

  /** `onOpen` is given the cell that the user double-clicks, or presses Enter on. */
  constructor(onOpen: (row: number, column: number) => void) {
    const canvas = this.#canvas;
    const open = (): void => void (this.#pointed && onOpen(...this.#cellAt(...this.#pointed)));
    canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) =>
      this.#point([
        (offsetX / canvas.clientWidth) * canvas.width,
        (offsetY / canvas.clientHeight) * canvas.height,
      ]);
    canvas.onpointerleave = ({ pointerType }) => void (pointerType === 'mouse' && this.#point(null));
    canvas.ondblclick = open;
    canvas.onkeydown = (event) => {
      if (event.key === 'Enter') open();
      if (!event.key.startsWith('Arrow')) return;
      event.preventDefault();
      const step = (less: string, more: string): number =>
        Number(event.key === more) - Number(event.key === less);
      const last = this.#pointed;
      this.#point(
        last ? [last[0] + step('ArrowLeft', 'ArrowRight'), last[1] + step('ArrowUp', 'ArrowDown')] : [0, 0],
      );
    };
    new ResizeObserver(() => this.#resize()).observe(this.#room);
  }

  show(picture: Picture): void {
    this.#picture = picture;
    const { rows, columns } = picture.plane;
    const [width, height] = [Math.min(columns, MAX_PIXELS), Math.min(rows, MAX_PIXELS)];
    setAttributes(this.#canvas, {
      width,
      height,
      'aria-label': `${picture.label}. Arrow keys read its values.`,
    });
    this.#standIns.clear();
    for (const cell of picture.notable)
      this.#standIns.set(
        Math.floor((cell[0] * height) / rows) * width + Math.floor((cell[1] * width) / columns),
        cell,
      );
    const pixels = new ImageData(width, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        pixels.data.set(picture.colour(...this.#cellAt(x, y, width, height)), 4 * (y * width + x));
    }
    this.#canvas.getContext('2d')?.putImageData(pixels, 0, 0);
    fill(
      this.#legend,
      ...picture.legend,
      width * height < rows * columns && html('span', {}, `sampled to ${height} × ${width}`),
    );
    this.#resize();
    this.#point(this.#pointed);
  }

  #cellAt(
    x: number,
    y: number,
    width = this.#canvas.width,
    height = this.#canvas.height,
  ): readonly [number, number] {
    const { rows, columns } = (this.#picture as Picture).plane;
    return (
      this.#standIns.get(y * width + x) ?? [Math.ceil((y * rows) / height), Math.ceil((x * columns) / width)]
    );
  }

  #resize(): void {
    if (!this.#picture) return;
    const { plane, keepsProportions } = this.#picture;
    const { clientWidth, clientHeight } = this.#room;
    const cell = Math.min(MAX_CELL_SIZE, clientWidth / plane.columns, clientHeight / plane.rows);
    const isThin = Math.max(plane.rows, plane.columns) > THIN * Math.min(plane.rows, plane.columns);
    const side = (count: number, room: number): string =>
      `${Math.max(count * cell, isThin && !keepsProportions ? Math.min(Math.max(MAX_CELL_SIZE, 4 * count), room) : 1)}px`;
    Object.assign(this.#canvas.style, {
      width: side(plane.columns, clientWidth),
      height: side(plane.rows, clientHeight),
    });
  }

  #point(at: [number, number] | null): void {
    const { width, height } = this.#canvas;
    this.#cursor.hidden = !at;
    this.#pointed = at && [clamp(Math.floor(at[0]), 0, width - 1), clamp(Math.floor(at[1]), 0, height - 1)];
    fill(this.#readout, this.#pointed && this.#picture?.describe(...this.#cellAt(...this.#pointed)));
    const [x, y] = this.#pointed ?? [0, 0];
    const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;
    Object.assign(this.#cursor.style, {
      left: share(x, width),
      top: share(y, height),
      width: share(1, width),
      height: share(1, height),
    });
  }
}
