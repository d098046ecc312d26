// Keras's progress bar.
import { writeToConsole } from '../../base/console.js';
import { isPlainObject } from '../../base/nest.js';
import { keywordMethods } from '../../tensor/keywords.js';
import { Operand } from '../../tensor/operand.js';
import { Configurable, withParameters } from '../base/configurable.js';
import { anything, count, integer, nullable, real, REQUIRED, text } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { say } from './callback.js';

type Values = Iterable<readonly [string, number]> | Record<string, number>;

interface Host {
  process?: { stdout?: { isTTY?: boolean; columns?: number } };
}

const seconds = (): number => performance.now() / 1000;

/** As Python's `%.4e`, whose exponent has two digits. */
export const scientific = (value: number): string => value.toExponential(4).replace(/e([+-])(\d)$/, 'e$10$2');

function valueText(value: number): string {
  if (!Number.isFinite(value)) return String(value).toLowerCase().replace('infinity', 'inf');
  return Math.abs(value) > 1e-3 ? value.toFixed(4) : scientific(value);
}

function paceText(time: number): string {
  if (time >= 1 || !time) return `${time.toFixed(0)}s`;
  return time >= 1e-3 ? `${(time * 1e3).toFixed(0)}ms` : `${(time * 1e6).toFixed(0)}us`;
}

function remainingText(time: number): string {
  if (time <= 60) return `${Math.floor(time)}s`;
  const parts = time > 3600 ? [time / 3600, (time / 60) % 60, time % 60] : [time / 60, time % 60];
  return parts.map((part, i) => String(Math.floor(part)).padStart(i ? 2 : 1, '0')).join(':');
}

class Bar extends withParameters(Configurable, [
  nullable(integer('target', REQUIRED, 0)),
  count('width', 20),
  anything('verbose', 1),
  real('interval', 0.05),
  anything('statefulMetrics', null as readonly string[] | null),
  text('unitName', 'step'),
]) {
  /** @internal */
  static kerasModule = 'keras.utils';
  readonly #terminal = (globalThis as Host).process?.stdout;
  readonly #sums = new Map<string, [sum: number, count: number]>();
  readonly #start = seconds();
  #first: { time: number; seen: number } | undefined;
  #seen = 0;
  #drawnAt = 0;

  /** @internal Whether an update before the last would be drawn now. Only a terminal can redraw a line. */
  get isDue(): boolean {
    return this.verbose === 1 && !!this.#terminal?.isTTY && seconds() - this.#drawnAt >= this.interval;
  }

  /** Shows that `current` units are done. Values are averaged over the updates, except `statefulMetrics`. */
  update(current: number, values?: Values | null, finalize?: boolean | null): void {
    const isLast = finalize ?? (this.target !== null && current >= this.target);
    const weight = Math.max(current - this.#seen, 1);
    for (const [name, given] of isPlainObject(values) ? Object.entries(values) : (values ?? [])) {
      const items = [given]
        .flat(4)
        .map((item: unknown) => Number(item instanceof Operand ? item.numpy() : item));
      const value = items.reduce((a, b) => a + b) / items.length;
      const [sum, units] = (!isLast && !this.statefulMetrics?.includes(name) && this.#sums.get(name)) || [
        0, 0,
      ];
      this.#sums.set(name, [sum + value * weight, units + weight]);
    }
    this.#seen = current;
    if (current) this.#first ??= { time: seconds(), seen: current };
    if (isLast ? this.verbose : this.isDue) this.#draw(isLast);
  }

  /** Shows that `n` more units are done. */
  add(n: number, values?: Values | null): void {
    this.update(this.#seen + n, values);
  }

  #draw(isLast: boolean): void {
    const { target, width } = this;
    const [seen, first, now] = [this.#seen, this.#first, (this.#drawnAt = seconds())];
    // The first step is slow, since it is traced.
    const pace =
      first && seen > first.seen
        ? (now - first.time) / (seen - first.seen)
        : (now - this.#start) / (seen || Infinity);
    const place = target
      ? `${String(seen).padStart(String(target).length)}/${target}`
      : `${String(seen).padStart(7)}/Unknown`;
    const time =
      target && !isLast ? remainingText(pace * (target - seen)) : `${(now - this.#start).toFixed(0)}s`;
    const values = [...this.#sums].map(([name, [sum, units]]) => ` - ${name}: ${valueText(sum / units)}`);
    const rest = `${paceText(pace)}/${this.unitName}${values.join('')}`;
    if (this.verbose !== 1) return say(`${place} - ${time} - ${rest}`);
    if (!this.#terminal?.isTTY)
      return say(`${place} ${target ? `${'━'.repeat(width)} ` : ''}${time} ${rest}`);
    const done = target ? Math.min(Math.floor((width * seen) / target), width) : 0;
    const bar = target ? `${styled(32, '━'.repeat(done))}${styled(37, '━'.repeat(width - done))} ` : '';
    // A line that wraps cannot be drawn over.
    const room = isLast
      ? Infinity
      : (this.#terminal.columns || Infinity) - `${place} ${time}`.length - width - 3;
    writeToConsole(
      'stdout',
      `\r${styled(1, place)} ${bar}${styled(1, time)} ${rest.slice(0, Math.max(room, 0))}\x1b[K`,
    );
    if (isLast) say('');
  }
}

const styled = (code: number, content: string): string => `\x1b[${code}m${content}\x1b[0m`;

keywordMethods(Bar, 'update(current, values*?, finalize?)', 'add(n, values*?)');

/**
 * A progress bar. Outside a terminal only its last state is printed. After `const bar = Progbar(steps)`, call
 * `bar.add(1, { loss })` at each step.
 */
export const Progbar = publish('Progbar', Bar);
export type Progbar = Bar;
