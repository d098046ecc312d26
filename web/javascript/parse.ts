// Reads a program's text, and explains what cannot be read.
import { parse, type Node, type Program } from 'acorn';
import { SourceError } from '../runner/source-error.js';

const PYTHON = /^(import tensorflow\b|from tensorflow\b|def \w+\(|# )/m;

export const lineOf = (node: Node): number => node.loc?.start.line ?? 0;

function explained(message: string, code: string, position: number): string {
  if (PYTHON.test(code))
    return `${message}. This looks like Python, but is being run as JavaScript. Switch the language to Python`;
  if (message !== 'Unexpected token') return message;
  const [token] = /[\w$]+|\S/u.exec(code.slice(position)) ?? [];
  return token ? `${message} '${token}'` : 'The program ends too soon. Is a bracket still open?';
}

export function parseModule(code: string): Program {
  try {
    return parse(code, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
  } catch (error) {
    const { message, loc, pos = 0 } = error as SyntaxError & { loc?: { line: number }; pos?: number };
    const explanation = explained(message.replace(/ \(\d+:\d+\)$/, ''), code, pos);
    throw new SourceError(`SyntaxError: ${explanation}`, loc?.line);
  }
}
