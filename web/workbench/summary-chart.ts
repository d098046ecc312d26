// The curve of one scalar summary.
import { Series, ticksBetween, type Point } from '../model/summaries.js';
import { button, html, svg } from '../ui/dom.js';

function brief(value: number, digits: number): string {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  return size && (size < 1e-4 || size >= 1e7) ? rounded.toExponential() : String(rounded);
}

/** The range of some values, widened if they are all the same. */
function extent(values: number[]): [number, number] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = low < high ? 0 : Math.abs(low) / 10 || 1;
  return [low - margin, high + margin];
}

const percent = (value: number, [low, high]: [number, number]): number =>
  (100 * (value - low)) / (high - low);

export class SummaryChart {
  readonly series = new Series();
  readonly readout = html('span', { class: 'readout' });
  readonly plot = html('div', { class: 'plot', role: 'img' });
  readonly toggle = button('log', () => this.#setLog(!this.#isLog), {
    'aria-pressed': 'false',
    title: 'Logarithmic scale. Values of zero and below are left out.',
  });
  #isLog = false;
  /** Where the pointer is, in percent of the width. */
  #pointedAt: number | undefined;

  constructor() {
    this.plot.onpointermove = this.plot.onpointerleave = ({ type, clientX }) => {
      const { left, right } = this.plot.getBoundingClientRect();
      this.#pointedAt = type === 'pointermove' ? percent(clientX, [left, right]) : undefined;
      this.draw();
    };
  }

  #setLog(isLog: boolean): void {
    this.#isLog = isLog;
    this.toggle.ariaPressed = String(isLog);
    this.draw();
  }

  #report([step, value]: Point): void {
    const { brokeAt, stride } = this.series;
    const notes = [
      `${brief(value, 4)} at step ${step}`,
      brokeAt !== undefined && `first NaN or infinity at step ${brokeAt}`,
      stride > 1 && `1 in ${stride} drawn`,
    ];
    this.plot.ariaLabel = this.readout.textContent = notes.filter(Boolean).join('; ');
  }

  draw(): void {
    const { points } = this.series;
    const heightOf = ([, value]: Point): number => (this.#isLog ? Math.log10(value) : value);
    const isDrawn = (point: Point): boolean => Number.isFinite(heightOf(point)) && Number.isFinite(point[0]);
    const drawn = points.filter(isDrawn);
    const [across, up] = [extent(drawn.map(([step]) => step)), extent(drawn.map(heightOf))];
    const place = (point: Point) => [percent(point[0], across), 100 - percent(heightOf(point), up)] as const;

    const pointedAt = this.#pointedAt;
    const distance = (point: Point): number => Math.abs(place(point)[0] - (pointedAt ?? 0));
    const marked =
      pointedAt === undefined ? points.at(-1) : drawn.toSorted((a, b) => distance(a) - distance(b))[0];
    if (marked) this.#report(marked);

    // A value that cannot be drawn leaves a gap.
    const pieces = points.map((point, i) => {
      const before = points[i - 1];
      return isDrawn(point)
        ? `${before && isDrawn(before) ? 'L' : 'M'}${place(point)
            .map((at) => at.toFixed(2))
            .join()}`
        : '';
    });

    const mark = (className: string, text: string, position: Partial<Record<'left' | 'top', number>>) => {
      const made = html('div', { class: className }, html('span', {}, text));
      for (const [side, at] of Object.entries(position)) made.style.setProperty(side, `${at}%`);
      return made;
    };
    const levels = ticksBetween(...up);
    const powers = levels.filter(Number.isInteger);
    const [left, top] = marked && isDrawn(marked) ? place(marked) : [];
    this.plot.replaceChildren(
      ...(this.#isLog && powers.length > 1 ? powers : levels).map((tick) =>
        mark('level', this.#isLog ? brief(10 ** tick, 3) : brief(tick, 7), { top: 100 - percent(tick, up) }),
      ),
      ...ticksBetween(...across).map((tick) => mark('step', brief(tick, 7), { left: percent(tick, across) })),
      svg(
        'svg',
        { viewBox: '0 0 100 100', preserveAspectRatio: 'none' },
        svg('path', { d: pieces.join('') }),
      ),
      left === undefined ? '' : mark('dot', '', { left, top }),
    );
  }
}
