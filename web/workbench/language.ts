// What a workbench needs of a program's language.
import type { Extension } from '@codemirror/state';
import type { PreparedProgram } from '../runner/protocol.js';
import type { OnProgress, Runner } from '../runner/runner.js';

export interface Language {
  /** Its syntax and completion. */
  editing: Extension;
  runner: Runner;
  /** The placeholder of the lookup box. */
  lookupHint: string;
  /** Throws a SourceError if the program cannot run. `onProgress` is told of what has to be downloaded first. */
  prepare(code: string, onProgress: OnProgress): PreparedProgram | Promise<PreparedProgram>;
}
