// Reads a program, and prepares it for the worker without moving any of it to another line.
import { parse, type Literal, type Node, type Program } from 'acorn';
import { ancestor } from 'acorn-walk';
import { NAMING_HOOK, type Problem } from './protocol.js';

/** Text that is run as a module once the library's address has been put between its pieces. */
export type PreparedProgram = string[];

interface Edit {
  start: number;
  end: number;
  /** Null stands for the library's address. */
  text: string | null;
}

export class SourceError extends Error implements Problem {
  constructor(
    message: string,
    readonly line: number | undefined,
  ) {
    super(message);
  }
}

const PYTHON = /^(import tensorflow\b|from tensorflow\b|def \w+\(|# )/m;

function explained(message: string, code: string, position: number): string {
  if (PYTHON.test(code))
    return `${message}. This looks like Python, and programs here are JavaScript: the lessons show the syntax`;
  if (message !== 'Unexpected token') return message;
  const [token] = /[\w$]+|\S/u.exec(code.slice(position)) ?? [];
  return token ? `${message} '${token}'` : 'The program ends too soon. Is a bracket still open?';
}

function parseModule(code: string): Program {
  try {
    return parse(code, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
  } catch (error) {
    const { message, loc, pos = 0 } = error as SyntaxError & { loc?: { line: number }; pos?: number };
    const explanation = explained(message.replace(/ \(\d+:\d+\)$/, ''), code, pos);
    throw new SourceError(`SyntaxError: ${explanation}`, loc?.line);
  }
}

/** Redirects imports of the library, and reports each `const name = call()` so that tensors can carry that name. */
function editsFor(program: Program): Edit[] {
  const edits: Edit[] = [];
  function redirect({ source }: { source?: Node | null }): void {
    if (source?.type !== 'Literal') return;
    const { value, start, end, loc } = source as Literal;
    if (value !== 'tensorscope') {
      throw new SourceError(
        `Only 'tensorscope' can be imported here, not '${String(value)}'. Run the program in Node to use other modules`,
        loc?.start.line,
      );
    }
    edits.push({ start, end, text: null });
  }
  ancestor(program, {
    ImportDeclaration(node) {
      redirect(node);
      if (node.specifiers[0]?.type === 'ImportDefaultSpecifier')
        throw new SourceError(
          "There is no default export. Write: import * as tf from 'tensorscope'",
          node.loc?.start.line,
        );
    },
    ImportExpression: redirect,
    ExportNamedDeclaration: redirect,
    ExportAllDeclaration: redirect,
    VariableDeclarator({ id, init }, _state, ancestors) {
      if (id.type !== 'Identifier' || (init?.type !== 'CallExpression' && init?.type !== 'NewExpression'))
        return;
      const isTopLevel = ancestors.length === 3;
      const details = `${JSON.stringify(id.name)}, ${String(id.loc?.start.line)}, ${String(isTopLevel)}`;
      edits.push(
        { start: init.start, end: init.start, text: `${NAMING_HOOK}(${details}, ` },
        { start: init.end, end: init.end, text: ')' },
      );
    },
  });
  return edits.sort((a, b) => a.start - b.start);
}

/** Throws a SourceError if the program cannot run. */
export function prepare(code: string): PreparedProgram {
  const pieces: string[] = [];
  let piece = '';
  let position = 0;
  for (const { start, end, text } of editsFor(parseModule(code))) {
    piece += code.slice(position, start) + (text ?? '');
    position = end;
    if (text !== null) continue;
    pieces.push(piece);
    piece = '';
  }
  return [...pieces, piece + code.slice(position)];
}
