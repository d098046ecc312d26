import { html } from '../ui/dom.js';
import { clamp } from '../ui/text.js';

const [MIN, MAX, STEP] = [15, 85, 5];
const KEYS: Record<string, number> = { ArrowLeft: -STEP, ArrowUp: -STEP, ArrowRight: STEP, ArrowDown: STEP };

/** A line to drag, or move with the arrow keys. It sets `--ORIENTATION-share` on its parent, as a percentage. */
export function splitter(
  label: string,
  orientation: 'vertical' | 'horizontal',
  initial: number,
): HTMLElement {
  const line = html('div', {
    class: `splitter ${orientation}`,
    role: 'separator',
    tabindex: 0,
    'aria-label': label,
    'aria-orientation': orientation,
    'aria-valuemin': MIN,
    'aria-valuemax': MAX,
    'aria-valuenow': initial,
  });
  function moveTo(percent: number): void {
    const share = clamp(percent, MIN, MAX);
    line.ariaValueNow = share.toFixed(0);
    line.parentElement?.style.setProperty(`--${orientation}-share`, `${share}%`);
  }
  line.onpointerdown = (event) => {
    event.preventDefault();
    line.setPointerCapture(event.pointerId);
  };
  /** How far across its parent a point is. */
  function percentAt(x: number, y: number): number {
    const box = (line.parentElement as HTMLElement).getBoundingClientRect();
    return 100 * (orientation === 'vertical' ? (x - box.left) / box.width : (y - box.top) / box.height);
  }
  // Until it is moved, the line lies wherever the panes' content puts it.
  function ownPercent(): number {
    const { x, y } = line.getBoundingClientRect();
    return percentAt(x, y);
  }
  line.onfocus = () => (line.ariaValueNow = ownPercent().toFixed(0));
  line.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (line.hasPointerCapture(pointerId)) moveTo(percentAt(clientX, clientY));
  };
  line.onkeydown = (event) => {
    const step = KEYS[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(ownPercent() + step);
  };
  return line;
}
