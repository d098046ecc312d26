// What the worker needs of a program's language, and what it does for a program in any.
import type { Binding, LanguageQuestions, PreparedProgram, Problem } from '../protocol.js';
import type { Output } from './output.js';

export interface Host {
  /** The program's relative addresses are resolved against this. */
  page: string;
  files: File[];
  output: Output;
  lifetime: { readonly hasFailed: boolean; waitFor(promise: Promise<unknown>): void };
  bound(binding: Binding, value: unknown): void;
  /** Says how the lookup follows a path such as `model.layers[0].kernel`, if not through JavaScript's properties. */
  followPathsWith(valueAt: (path: string) => unknown): void;
  warn(warning: Problem): void;
  /** Sends all that waits for a timer, since the program is about to block. */
  flush(): void;
}

export interface Execution {
  /** Settles when the program's last statement has run. */
  run(): Promise<unknown>;
  explain(error: Error): Problem;
}

export interface Language extends Partial<LanguageQuestions> {
  /** Gives the library's text with its names as the language spells them. */
  respell(text: string): string;
  load(program: PreparedProgram, host: Host): Execution;
}
