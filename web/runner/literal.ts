// Reads a value that someone typed, such as a feed. Nothing in it is run.
import { parse, type AnyNode } from 'acorn';

export type Typed = number | bigint | boolean | string | Typed[];

/** JavaScript's and Python's words, in lower case. */
const WORDS = new Map<string, Typed>([
  ['nan', NaN],
  ['inf', Infinity],
  ['infinity', Infinity],
  ['true', true],
  ['false', false],
]);

function valueOf(node: AnyNode | null | undefined): Typed {
  let value: unknown;
  if (node?.type === 'ArrayExpression') return node.elements.map(valueOf);
  if (node?.type === 'SequenceExpression') return node.expressions.map(valueOf);
  if (node?.type === 'Identifier') value = WORDS.get(node.name.toLowerCase());
  if (node?.type === 'Literal' && !node.regex) {
    const losesDigits = /^\d{16,19}$/.test(node.raw ?? '') && !Number.isSafeInteger(node.value);
    value = losesDigits ? BigInt(node.raw ?? '') : node.value;
  }
  if (node?.type === 'UnaryExpression' && ['+', '-'].includes(node.operator)) {
    const operand = valueOf(node.argument);
    if (typeof operand === 'number' || typeof operand === 'bigint')
      value = node.operator === '-' ? -operand : operand;
  }
  if (value == null) throw new SyntaxError();
  return value as Typed;
}

export function readTyped(text: string): Typed {
  try {
    // As a module, so that 010 is refused and not read as octal.
    const [statement, ...rest] = parse(text, { ecmaVersion: 'latest', sourceType: 'module' }).body;
    return valueOf(statement?.type === 'ExpressionStatement' && !rest.length ? statement.expression : null);
  } catch {
    throw new SyntaxError(
      'Write numbers, true, false or quoted text, with brackets and commas: 2.5, [1, 2] or [[1, 2], [3, 4]].',
    );
  }
}
