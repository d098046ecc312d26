// Prepares a JavaScript program for the worker.
import type { AnyNode, Program } from 'acorn';
import { simple } from 'acorn-walk';
import { didYouMean, nearest } from '../../js/inspect/portable.js';
import type { JavaScriptProgram } from '../runner/javascript-program.js';
import { SourceError } from '../runner/source-error.js';
import { reportBindings } from './bindings.js';
import { checkConditions, checkWholeFloats, libraryUses } from './lints.js';
import { lineOf, parseModule } from './parse.js';
import { Rewriter } from './rewriter.js';
import { Scopes } from './scopes.js';

const LIBRARY = 'tensorscope';

function redirectImports(program: Program, rewriter: Rewriter): void {
  function redirect({ source }: { source?: AnyNode | null }): void {
    if (source?.type !== 'Literal') return;
    const name = String(source.value);
    if (name === LIBRARY) return rewriter.replaceWithLibrary(source);
    const isMeant = /tensor/i.test(name) || nearest(name, [LIBRARY]).length;
    const advice = isMeant ? didYouMean([LIBRARY]) : ' Run the program in Node to use other modules';
    throw new SourceError(`Only '${LIBRARY}' can be imported here, not '${name}'.${advice}`, lineOf(source));
  }
  simple(program, {
    ImportDeclaration(node) {
      redirect(node);
      if (node.specifiers[0]?.type === 'ImportDefaultSpecifier')
        throw new SourceError(
          `There is no default export. Write: import * as tf from '${LIBRARY}'`,
          lineOf(node),
        );
    },
    ImportExpression: redirect,
    ExportNamedDeclaration: redirect,
    ExportAllDeclaration: redirect,
  });
}

/** A program has not finished while it waits for a promise. */
function reportWaits(program: Program, rewriter: Rewriter): void {
  simple(program, {
    AwaitExpression: ({ argument }) => rewriter.pass(argument, 'awaited'),
    CallExpression({ callee }) {
      if (callee.type !== 'MemberExpression' || callee.object.type === 'Super') return;
      const text = rewriter.textOf(callee);
      // A hook would cut an optional chain in two.
      if (text.endsWith('.then') && !text.includes('?.')) rewriter.pass(callee.object, 'awaited');
    },
  });
}

/** Throws a SourceError if the program cannot run. */
export function prepare(code: string): JavaScriptProgram {
  const program = parseModule(code);
  const scopes = new Scopes(program);
  const rewriter = new Rewriter(code);
  redirectImports(program, rewriter);
  reportWaits(program, rewriter);
  checkConditions(program, scopes, rewriter);
  const bindings = reportBindings(program, scopes, rewriter);
  checkWholeFloats(program, scopes, rewriter);
  return { pieces: rewriter.pieces(), bindings, uses: libraryUses(program, scopes) };
}
