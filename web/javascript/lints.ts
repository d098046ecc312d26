// Finds the places where JavaScript may silently do something else than Python would. The text shows only where to
// look: the worker warns if the values there bear it out.
import type { AnyNode, CallExpression, Literal, NewExpression, Node, Program } from 'acorn';
import { ancestor } from 'acorn-walk';
import type { LibraryUse } from '../runner/javascript-program.js';
import { mayBeTensor } from './bindings.js';
import { lineOf } from './parse.js';
import type { Rewriter } from './rewriter.js';
import type { Scopes } from './scopes.js';

/** These give int32 whatever they are given. */
const COUNTING = ['shape', 'size', 'rank', 'argsort'];

/** A tensor that is used as a condition is always true. */
export function checkConditions(program: Program, scopes: Scopes, rewriter: Rewriter): void {
  const checked = new Set<Node>();

  function isAlwaysThere(node: AnyNode, around: readonly Node[]): boolean {
    const source = node.type === 'Identifier' ? scopes.find(node.name, around)?.constant : node;
    if (source?.type !== 'CallExpression') return false;
    return (
      Boolean(scopes.libraryPath(source.callee, around)) || rewriter.textOf(source.callee).endsWith('.numpy')
    );
  }

  function check(test: AnyNode | null | undefined, around: readonly Node[]): void {
    if (!test || checked.has(test) || !mayBeTensor(test)) return;
    checked.add(test);
    if (test.type === 'LogicalExpression' && test.operator !== '??') check(test.right, around);
    else rewriter.pass(test, 'tested', lineOf(test), !isAlwaysThere(test, around));
  }

  const checkTest = ({ test }: { test?: AnyNode | null }, _state: unknown, around: Node[]): void =>
    check(test, around);
  ancestor(program, {
    IfStatement: checkTest,
    WhileStatement: checkTest,
    DoWhileStatement: checkTest,
    ForStatement: checkTest,
    ConditionalExpression: checkTest,
    LogicalExpression({ operator, left }, _state, around) {
      if (operator !== '??') check(left, around);
    },
    UnaryExpression({ operator, argument }, _state, around) {
      if (operator === '!') check(argument, around);
    },
  });
}

/** A whole number that is written as a float, such as `1.0`, becomes an int32. */
export function checkWholeFloats(program: Program, scopes: Scopes, rewriter: Rewriter): void {
  function wholeFloatIn(
    node: AnyNode | null | undefined,
    around: readonly Node[],
    seen: Set<Node>,
  ): Literal | undefined {
    if (!node || seen.has(node)) return undefined;
    seen.add(node);
    if (node.type === 'Literal')
      return Number.isInteger(node.value) && node.raw?.includes('.') ? node : undefined;
    for (const part of partsOf(node, around)) {
      const found = wholeFloatIn(part, around, seen);
      if (found) return found;
    }
    return undefined;
  }

  function partsOf(node: AnyNode, around: readonly Node[]): readonly (AnyNode | null | undefined)[] {
    switch (node.type) {
      case 'CallExpression':
      case 'NewExpression':
        return node === around.at(-1) ? node.arguments : [];
      case 'ArrayExpression':
        return node.elements;
      case 'ObjectExpression':
        return node.properties;
      case 'Property':
        return [node.value];
      case 'UnaryExpression':
      case 'SpreadElement':
        return [node.argument];
      case 'Identifier':
        return [scopes.find(node.name, around)?.constant];
      default:
        return [];
    }
  }

  function check(call: CallExpression | NewExpression, _state: unknown, around: Node[]): void {
    const name = scopes.libraryPath(call.callee, around)?.at(-1);
    const literal = name && !COUNTING.includes(name) && wholeFloatIn(call, around, new Set());
    if (literal && !/\bint32\b/.test(rewriter.textOf(call)))
      rewriter.pass(call, 'madeFromWhole', lineOf(call), rewriter.textOf(literal));
  }
  ancestor(program, { CallExpression: check, NewExpression: check });
}

/** A misspelt name of the library's is undefined, which an optional argument takes for "not given". */
export function libraryUses(program: Program, scopes: Scopes): LibraryUse[] {
  const uses: LibraryUse[] = [];
  function use(node: AnyNode, around: readonly Node[], how: LibraryUse['how']): void {
    const path = scopes.libraryPath(node, around);
    if (path) uses.push({ path, line: node.loc?.end.line ?? 0, how });
  }
  function useIfWhole(node: AnyNode, _state: unknown, around: Node[]): void {
    const parent = around.at(-2) as AnyNode;
    const isOwner = parent.type === 'MemberExpression' && !parent.computed;
    const isProbed = parent.type === 'UnaryExpression' || ('test' in parent && parent.test === node);
    if (!isOwner && !isProbed)
      use(node, around, 'callee' in parent && parent.callee === node ? 'called' : 'read');
  }
  ancestor(program, {
    ImportDeclaration({ specifiers }, _state, around) {
      for (const { local } of specifiers) use(local, around, 'imported');
    },
    Identifier: useIfWhole,
    MemberExpression: useIfWhole,
  });
  return uses;
}
