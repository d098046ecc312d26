// Has a program report what its variables are given, so that tensors can be found by those names.
import type { AnyNode, Identifier, Node, Program } from 'acorn';
import { ancestor } from 'acorn-walk';
import type { Binding } from '../runner/protocol.js';
import { lineOf } from './parse.js';
import { hookCall, type Rewriter } from './rewriter.js';
import { namesIn, type Scopes } from './scopes.js';

/** Leaving these alone keeps plain arithmetic fast, and lets a function take its variable's name. */
const NEVER_TENSOR = /Literal$|^(Binary|Unary|Update|Array|Object|Class|Function|ArrowFunction)Expression$/;

export const mayBeTensor = ({ type }: Node): boolean => !NEVER_TENSOR.test(type);

export function reportBindings(program: Program, scopes: Scopes, rewriter: Rewriter): Binding[] {
  const bindings: Binding[] = [];

  function add(id: Identifier, around: readonly Node[], isDeclaration: boolean): number {
    const { id: declared = id, depth = 0 } = scopes.find(id.name, around) ?? {};
    return (
      bindings.push({ name: id.name, line: lineOf(id), variable: declared.start, depth, isDeclaration }) - 1
    );
  }

  const reports = (pattern: AnyNode | undefined, around: readonly Node[], isDeclaration: boolean): string =>
    namesIn(pattern)
      .map((id) => `${hookCall('bound', add(id, around, isDeclaration))}${id.name})`)
      .join(', ');

  // A walk of its own, so that these braces lie outside whatever is put around a body without any.
  ancestor(program, {
    ForOfStatement({ left, body }, _state, around) {
      const isDeclaration = left.type === 'VariableDeclaration';
      const pattern = isDeclaration ? left.declarations[0]?.id : left;
      rewriter.surround(body, `{ ${reports(pattern, around, isDeclaration)}; `, ' }');
    },
  });
  ancestor(program, {
    VariableDeclarator(node, _state, around) {
      const { id, init } = node;
      if (!init) return;
      // The added declarator declares nothing, and runs once the pattern's variables are set.
      if (id.type !== 'Identifier') rewriter.surround(node, '', `, {} = [${reports(id, around, true)}]`);
      else if (mayBeTensor(init)) rewriter.pass(init, 'bound', add(id, around, true));
    },
    AssignmentExpression(node, _state, around) {
      const { left, operator, right } = node;
      if (left.type === 'ArrayPattern' || left.type === 'ObjectPattern')
        rewriter.surround(node, '[', `, ${reports(left, around, false)}][0]`);
      else if (
        left.type === 'Identifier' &&
        ['=', '??=', '||=', '&&='].includes(operator) &&
        mayBeTensor(right)
      )
        rewriter.pass(right, 'bound', add(left, around, false));
    },
  });
  return bindings;
}
