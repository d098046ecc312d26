// The program's console. A few lines go to the page at once, since an endless loop may follow them. A flood goes in
// batches, of which only the ends are kept.
import { formatWithOptions } from 'node-inspect-extracted';
import { isPlainObject } from '../../../js/inspect/portable.js';
import type { Level, OutputLine, Printed } from '../protocol.js';
import { later } from './later.js';

const INSPECT = Symbol.for('nodejs.util.inspect.custom');

const BURST_LINES = 200;
const BATCH_LINES = 100;
const BATCH_MS = 100;
const MAX_LINE_LENGTH = 10_000;
const MAX_LINKS = 20;

const LEVELS = {
  log: 'log',
  info: 'log',
  debug: 'log',
  dir: 'log',
  table: 'log',
  warn: 'warn',
  error: 'error',
} as const;

/**
 * While a line is formatted, the first and last characters of each link give way to marks, so that the line breaks and
 * indents as it does in Node. The first mark has the link's number. Unicode keeps these codes out of text.
 */
const FIRST_MARK = 0xfdd0;
const LAST_MARK = '\uFDEF';
const MARKED = /([\uFDD0-\uFDEE][^]*?)\uFDEF/;

export interface OutputOptions {
  /** What the inspector should show for a value, if it is one of the library's. */
  describe: (value: unknown) => Printed | undefined;
  send: (lines: OutputLine[], skipped: number) => void;
}

export class Output {
  #batch: OutputLine[] = [];
  #skipped = 0;
  #allowance = BURST_LINES;
  #sentAt = 0;
  readonly #flushLater = later(() => this.flush());
  #subjects: readonly unknown[] = [];

  constructor(private readonly options: OutputOptions) {}

  replaceConsole(): void {
    for (const [method, level] of Object.entries(LEVELS))
      Reflect.set(console, method, (...args: unknown[]) => this.#write(level, args));
    const starts = new Map<string, number>();
    console.time = (label = 'default') => void starts.set(label, performance.now());
    console.timeLog = console.timeEnd = (label = 'default') => {
      const start = starts.get(label);
      if (start === undefined) console.warn(`There is no timer '${label}'. Start it with console.time.`);
      else console.log(`${label}: ${(performance.now() - start).toFixed(1)} ms`);
    };
    console.assert = (holds: unknown, ...args: unknown[]) => {
      if (!holds) console.error('Assertion failed', ...args);
    };
  }

  /** The next line is the text of these values. */
  expect(subjects: readonly unknown[]): void {
    this.#subjects = subjects;
  }

  text(value: unknown): string {
    return formatWithOptions({}, value);
  }

  #format(args: unknown[]): OutputLine['parts'] {
    const links: OutputLine['parts'] = [];
    const linked = (value: unknown, depth: number): unknown => {
      if (typeof value !== 'object' || links.length >= MAX_LINKS) return value;
      const printed = this.options.describe(value);
      if (printed) {
        const own = this.text(value);
        const mark = String.fromCharCode(FIRST_MARK + links.push({ text: own, printed }) - 1);
        const text = mark + own.slice(1, -1) + LAST_MARK;
        return { [INSPECT]: () => text, toString: () => text, valueOf: () => value?.valueOf() };
      }
      const isContainer =
        depth < 2 && (Array.isArray(value) ? value.length <= MAX_LINKS : isPlainObject(value));
      if (!isContainer) return value;
      const before = links.length;
      const entries = Object.entries(value as object).map(
        ([key, item]) => [key, linked(item, depth + 1)] as const,
      );
      if (links.length === before) return value;
      return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
    };
    const text = formatWithOptions({}, ...args.map((arg) => linked(arg, 0)));
    if (!links.length) return [{ text }];
    return text.split(MARKED).map((piece, i) => {
      const link = i % 2 ? links[piece.charCodeAt(0) - FIRST_MARK] : undefined;
      if (!link) return { text: piece };
      const end = link.text.slice(1).slice(-1);
      return { ...link, text: link.text.charAt(0) + piece.slice(1) + end };
    });
  }

  /** A line of texts, each with the value that it stands for, if any. */
  writePieces(level: Level, pieces: readonly [string, unknown][]): void {
    this.#add({
      level,
      parts: pieces.map(([text, value]) => ({ text, printed: this.options.describe(value) })),
    });
  }

  writeFigure(figure: string): void {
    this.#add({ level: 'log', parts: [], figure });
  }

  #write(level: Level, args: unknown[]): void {
    this.#add({ level, parts: this.#format(args) });
  }

  #add(line: OutputLine): void {
    for (const subject of this.#subjects) {
      const printed = this.options.describe(subject);
      if (!printed) continue;
      line.parts = [{ text: line.parts.map(({ text }) => text).join(''), printed }];
      break;
    }
    this.#subjects = [];
    for (const part of line.parts) {
      const excess = part.text.length - MAX_LINE_LENGTH;
      if (excess > 0) part.text = `${part.text.slice(0, MAX_LINE_LENGTH)}… (${excess} more characters)`;
    }
    if (this.#batch.push(line) > BATCH_LINES) {
      this.#batch.shift();
      this.#skipped++;
    }
    if (this.#allowance-- > 0) this.flush();
    else this.flushIfDue();
    if (this.#batch.length) this.#flushLater(BATCH_MS);
  }

  /** Timers do not fire inside a loop, so whatever the program does often calls this. */
  flushIfDue(): void {
    if (this.#batch.length && performance.now() - this.#sentAt > BATCH_MS) this.flush();
  }

  flush(): void {
    if (!this.#batch.length) return;
    this.options.send(this.#batch, this.#skipped);
    // A program that has calmed down gets its lines out at once again.
    if (this.#batch.length === 1 && performance.now() - this.#sentAt > BATCH_MS)
      this.#allowance = BURST_LINES;
    this.#batch = [];
    this.#skipped = 0;
    this.#sentAt = performance.now();
  }
}
