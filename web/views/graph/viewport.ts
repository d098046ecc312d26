// Panning and zooming, by pointer, wheel, pinch and keys.
import { clamp } from '../../ui/text.js';
import type { Point, Rectangle, Size } from './layout-types.js';

const MAX_SCALE = 4;
const LARGEST_FIT = 1.15;
const LEGIBLE_SCALE = 0.7;
/** A drawing that is only a little too big is still better seen whole. */
const SMALLEST_FIRST_FIT = 0.55;
const MARGIN = 12;
const DRAG_THRESHOLD = 4;
const KEY_STEP = 60;
export const ZOOM_STEP = 1.3;

export class Viewport {
  /** A point of the drawing is shown at `point * scale + (x, y)`. */
  x = 0;
  y = 0;
  scale = 1;
  content: Size = { width: 0, height: 0 };
  /** Until the user moves it, it refits when the drawing or the available space changes. */
  isMoved = false;
  /** Whether the last press became a drag, and so was no click. */
  wasDragged = false;
  readonly #pointers = new Map<number, Point>();

  constructor(
    private readonly stage: HTMLElement,
    private readonly onChange: () => void,
  ) {
    stage.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    stage.onkeydown = (event) => this.#key(event);
    stage.onpointerdown = (event) => {
      if (event.isPrimary) this.#pointers.clear();
      this.wasDragged = false;
      if (!event.button) this.#pointers.set(event.pointerId, this.#local(event));
    };
    stage.onpointermove = (event) => this.#drag(event);
    stage.onpointerup = stage.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
  }

  /** The part of the drawing that is in view. */
  get region(): Rectangle {
    const { scale, stage } = this;
    return {
      x: -this.x / scale,
      y: -this.y / scale,
      width: stage.clientWidth / scale,
      height: stage.clientHeight / scale,
    };
  }

  get #fittingScale(): number {
    const { stage, content } = this;
    const room = (size: number): number => Math.max(1, size - 2 * MARGIN);
    return Math.min(
      LARGEST_FIT,
      room(stage.clientWidth) / content.width,
      room(stage.clientHeight) / content.height,
    );
  }

  get fitsLegibly(): boolean {
    return this.#fittingScale >= SMALLEST_FIRST_FIT;
  }

  #centre(point: Point, scale: number): void {
    this.scale = scale;
    this.x = this.stage.clientWidth / 2 - point.x * scale;
    this.y = this.stage.clientHeight / 2 - point.y * scale;
    this.onChange();
  }

  fit(): void {
    this.#centre({ x: this.content.width / 2, y: this.content.height / 2 }, this.#fittingScale);
  }

  /** Shows the whole drawing if it can then be read, and otherwise the part that `start` is at the top of. */
  frame(start: Rectangle): void {
    if (this.fitsLegibly) return this.fit();
    const { content, stage } = this;
    const scale = clamp((stage.clientWidth - 2 * MARGIN) / content.width, LEGIBLE_SCALE, 0.9);
    const within = (wanted: number, size: number, room: number): number =>
      size < room ? size / 2 : clamp(wanted, room / 2, size - room / 2);
    const [across, down] = [stage.clientWidth / scale, stage.clientHeight / scale];
    const x = within(start.x + start.width / 2, content.width, across);
    this.#centre({ x, y: within(start.y + down / 4, content.height, down) }, scale);
  }

  /** Moves only if the box cannot be read where it is. */
  reveal(box: Rectangle): void {
    const { x, y, width, height } = this.region;
    const isInside =
      box.x >= x && box.y >= y && box.x + box.width <= x + width && box.y + box.height <= y + height;
    if (isInside && this.scale >= SMALLEST_FIRST_FIT) return;
    const scale = Math.max(this.scale, LEGIBLE_SCALE);
    this.isMoved = true;
    this.#centre(
      { x: box.x + box.width / 2, y: box.y + Math.min(box.height / 2, this.stage.clientHeight / scale / 3) },
      scale,
    );
  }

  pan(dx: number, dy: number): void {
    this.x += dx;
    this.y += dy;
    this.isMoved = true;
    this.onChange();
  }

  zoom(
    factor: number,
    about: Point = { x: this.stage.clientWidth / 2, y: this.stage.clientHeight / 2 },
  ): void {
    const change =
      clamp(this.scale * factor, Math.min(this.scale, this.#fittingScale / 2), MAX_SCALE) / this.scale;
    this.scale *= change;
    this.pan((about.x - this.x) * (1 - change), (about.y - this.y) * (1 - change));
  }

  #local({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.stage.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #wheel(event: WheelEvent): void {
    // Scrolling down an article must not get trapped in the drawing. A touchpad's pinch comes with ctrlKey.
    const pageScrolls = document.documentElement.scrollHeight > innerHeight + 1;
    if (pageScrolls && !event.ctrlKey && !this.stage.matches(':focus')) return;
    event.preventDefault();
    const unit = event.deltaMode ? 20 : 1;
    if (event.shiftKey) this.pan(0, -(event.deltaY || event.deltaX) * unit);
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(-event.deltaX * unit, 0);
    else
      this.zoom(
        Math.exp(-clamp(event.deltaY * unit * (event.ctrlKey ? 5 : 1), -150, 150) / 500),
        this.#local(event),
      );
  }

  #drag(event: PointerEvent): void {
    const last = this.#pointers.get(event.pointerId);
    if (!last || !event.buttons) return;
    const now = this.#local(event);
    const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
    if (!this.wasDragged && distance(now, last) < DRAG_THRESHOLD) return;
    this.wasDragged = true;
    this.stage.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((point) => point !== now);
    if (other) this.zoom(distance(now, other) / (distance(last, other) || 1), other);
    else this.pan(now.x - last.x, now.y - last.y);
  }

  #key(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      ArrowLeft: () => this.pan(KEY_STEP, 0),
      ArrowRight: () => this.pan(-KEY_STEP, 0),
      ArrowUp: () => this.pan(0, KEY_STEP),
      ArrowDown: () => this.pan(0, -KEY_STEP),
      '+': () => this.zoom(ZOOM_STEP),
      '=': () => this.zoom(ZOOM_STEP),
      '-': () => this.zoom(1 / ZOOM_STEP),
      '0': () => this.fit(),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
