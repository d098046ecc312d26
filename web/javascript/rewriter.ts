// Changes to a program's text, none of which moves anything to another line.
import type { Node } from 'acorn';
import { HOOKS, type Hooks } from '../runner/javascript-program.js';

interface Edit {
  start: number;
  end: number;
  /** Null stands for the library's address. */
  text: string | null;
  /** Orders the edits at one position, so that what is put around nodes nests as they do. */
  rank: number;
}

/** The start of a call of a hook, up to its last argument. */
export const hookCall = (hook: keyof Hooks, ...args: (string | number | boolean)[]): string =>
  `${HOOKS}.${hook}(${args.map((arg) => `${JSON.stringify(arg)}, `).join('')}`;

export class Rewriter {
  readonly #edits: Edit[] = [];

  constructor(private readonly code: string) {}

  textOf({ start, end }: Node): string {
    return this.code.slice(start, end);
  }

  surround({ start, end }: Node, before: string, after: string): void {
    const length = end - start;
    this.#edits.push({ start, end: start, text: before, rank: 2 * this.code.length - length });
    this.#edits.unshift({ start: end, end, text: after, rank: length });
  }

  /** Sends an expression's value through a hook. */
  pass(expression: Node, ...call: Parameters<typeof hookCall>): void {
    this.surround(expression, ` ${hookCall(...call)}(`, '))');
  }

  replaceWithLibrary({ start, end }: Node): void {
    this.#edits.push({ start, end, text: null, rank: 2 * this.code.length });
  }

  /** The new text, cut wherever the library's address goes. */
  pieces(): string[] {
    const pieces: string[] = [];
    let piece = '';
    let position = 0;
    for (const { start, end, text } of this.#edits.sort((a, b) => a.start - b.start || a.rank - b.rank)) {
      piece += this.code.slice(position, start) + (text ?? '');
      position = end;
      if (text !== null) continue;
      pieces.push(piece);
      piece = '';
    }
    return [...pieces, piece + this.code.slice(position)];
  }
}
