// Which variable a name refers to, and which of a program's expressions name a part of the library.
import type { AnyNode, Expression, Identifier, Node, Program } from 'acorn';
import { ancestor } from 'acorn-walk';

export interface Declared {
  id: Identifier;
  /** How many scopes lie around its own. */
  depth: number;
  /** What a `const` was given. */
  constant?: Expression | undefined;
  /** What follows `tf`, if it stands for a part of the library. */
  path?: string[] | undefined;
}

const isFunction = ({ type }: Node): boolean => /Function|^Program$|^StaticBlock$/.test(type);
const isScope = (node: Node): boolean =>
  isFunction(node) || /^(Block|For|ForIn|ForOf|Switch)Statement$|^CatchClause$/.test(node.type);

/** The variables that a pattern such as `[a, { b = 1 }]` sets. */
export function namesIn(pattern: AnyNode | null | undefined): Identifier[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern];
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

export class Scopes {
  readonly #variables = new Map<Node, Map<string, Declared>>();

  constructor(program: Program) {
    ancestor(program, {
      ImportDeclaration: ({ specifiers }) => {
        for (const each of specifiers) {
          const name = each.type === 'ImportSpecifier' ? each.imported : undefined;
          const path = name ? [name.type === 'Identifier' ? name.name : String(name.value)] : [];
          this.#declare(each.local, [program]).path = path;
        }
      },
      Function: ({ params }, _state, around) => {
        for (const id of params.flatMap(namesIn)) this.#declare(id, around);
      },
      CatchClause: ({ param }, _state, around) => {
        for (const id of namesIn(param)) this.#declare(id, around);
      },
      VariableDeclaration: ({ kind, declarations }, _state, around) => {
        const home = kind === 'var' ? around.slice(0, around.findLastIndex(isFunction) + 1) : around;
        for (const { id, init } of declarations) {
          for (const name of namesIn(id)) this.#declare(name, home);
          if (kind === 'const' && init) this.#noteConstant(id, init, around);
        }
      },
    });
  }

  #declare(id: Identifier, around: readonly Node[]): Declared {
    const scopes = around.filter(isScope);
    const scope = scopes.at(-1) as Node;
    const variables = this.#variables.get(scope) ?? new Map<string, Declared>();
    const declared = variables.get(id.name) ?? { id, depth: scopes.length - 1 };
    this.#variables.set(scope, variables.set(id.name, declared));
    return declared;
  }

  /** Follows `const v1 = tf.compat.v1` and `const { nn } = tf`. */
  #noteConstant(target: AnyNode, constant: Expression, around: readonly Node[]): void {
    const path = this.libraryPath(constant, around);
    if (target.type === 'Identifier') Object.assign(this.#declare(target, around), { constant, path });
    if (target.type !== 'ObjectPattern' || !path) return;
    for (const each of target.properties) {
      if (each.type !== 'Property' || each.computed) continue;
      if (each.key.type === 'Identifier' && each.value.type === 'Identifier')
        this.#declare(each.value, around).path = [...path, each.key.name];
    }
  }

  /** `around` are the name's ancestors, outermost first. */
  find(name: string, around: readonly Node[]): Declared | undefined {
    const scope = around.findLast((node) => this.#variables.get(node)?.has(name));
    return scope && this.#variables.get(scope)?.get(name);
  }

  /** What follows `tf` in the full name of an expression, if it names a part of the library. */
  libraryPath(node: AnyNode, around: readonly Node[]): string[] | undefined {
    if (node.type === 'Identifier') {
      const declared = this.find(node.name, around);
      return !declared && node.name === 'tf' ? [] : declared?.path;
    }
    if (node.type !== 'MemberExpression' || node.computed || node.property.type !== 'Identifier') return;
    const owner = this.libraryPath(node.object, around);
    return owner && [...owner, node.property.name];
  }
}
