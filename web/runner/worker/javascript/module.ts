// Runs a JavaScript program as a module, and words its errors.
import * as tf from '../../../../js/index.js';
import { HOOKS, type JavaScriptProgram } from '../../javascript-program.js';
import type { ApiListing, Problem } from '../../protocol.js';
import type { Execution, Host } from '../language.js';
import { lineOf, traceWith } from '../trace.js';
import { hintFor, misspellings, type Misspelling } from './hints.js';
import { hooksFor } from './hooks.js';

const moduleUrl = (code: string): string =>
  URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));

/** A module that exports this worker's copy of the library. */
const libraryUrl = moduleUrl(
  Object.keys(tf)
    .map((name, i) => `const _${i} = tf.${name}; export { _${i} as ${name} };`)
    .join('\n'),
);

/** Gives a module's `import.meta.url` the page's address, without moving any code to another line. */
const asModuleOf = (page: string, code: string): string =>
  code.includes('import.meta')
    ? `import.meta.url = ${JSON.stringify(page)};${code.replace(/^#!/, '//')}`
    : code;

/** How a browser's message quotes an expression that went through a hook. */
const HOOK_CALL = new RegExp(`${HOOKS}\\.\\w+\\(\\.\\.\\.\\)`, 'g');

export class ProgramModule implements Execution {
  /** Its frames in a stack trace have this address. */
  readonly #url: string;
  readonly #misspellings: Misspelling[];

  constructor(
    private readonly program: JavaScriptProgram,
    private readonly host: Host,
    private readonly listing: ApiListing,
  ) {
    this.#url = moduleUrl(asModuleOf(host.page, program.pieces.join(JSON.stringify(libraryUrl))));
    this.#misspellings = misspellings(program.uses, listing);
  }

  #framesIn(stack = ''): string[] {
    return stack
      .split(`${this.#url}:`)
      .slice(1)
      .map((rest) => /^\d+:\d+/.exec(rest)?.[0] ?? '');
  }

  run(): Promise<unknown> {
    const { host } = this;
    // The library's frames lie above the program's, and composites, branches and loops nest deeply.
    Error.stackTraceLimit = 200;
    traceWith(() => this.#framesIn(new Error().stack));
    // A snippet may leave the import out.
    Object.assign(globalThis, { tf, [HOOKS]: hooksFor(this.program.bindings, host) });
    for (const { missing, hint, line, isSilent } of this.#misspellings)
      if (isSilent) host.warn({ line, message: `There is no ${missing}, so this is undefined.${hint}` });
    return import(this.#url);
  }

  explain(error: Error): Problem {
    // An import that fails has none.
    const line = lineOf(this.#framesIn(error.stack));
    const said = error.message.replaceAll(libraryUrl, 'tensorscope').replace(HOOK_CALL, '(...)');
    const message = `${error.name}: ${said}`;
    const cause = this.#misspellings.find((each) =>
      each.how === 'imported'
        ? error instanceof SyntaxError
        : error instanceof TypeError && each.line === line && !each.isSilent,
    );
    if (!cause) return { message: message + hintFor(said, this.listing), line };
    const why =
      /is not a (function|constructor)$/.test(said) || cause.how === 'imported'
        ? ''
        : ` There is no ${cause.missing}.`;
    return { message: `${message}.${why}${cause.hint}`, line: cause.line };
  }
}
