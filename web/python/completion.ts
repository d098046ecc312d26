// Completes what follows a dot, by asking Python about the real module.
import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { ApiMember } from '../runner/protocol.js';

export type MembersOf = (path: string) => Promise<ApiMember[]>;

const MEMBER = /([A-Za-z_][\w.]*|[)\]][\w.]*)\.\w*/;

export const isAfterDot = (context: CompletionContext): boolean => Boolean(context.matchBefore(MEMBER));

/** The full name of each thing that the program imports, or takes from that, as in `v1 = tf.compat.v1`. */
function importedNames(code: string): Map<string, string> {
  const names = new Map<string, string>();
  for (const [, from, list = ''] of code.matchAll(/^\s*(?:from +([\w.]+) +)?import +(\([^)]*|.*)/gm)) {
    for (const [, path = '', alias] of list.matchAll(/([\w.]+)(?: +as +(\w+))?/g)) {
      const root = path.replace(/\..*/, '');
      names.set(alias ?? root, from ? `${from}.${path}` : alias ? path : root);
    }
  }
  for (const [, name = '', root = '', rest = ''] of code.matchAll(/^(\w+) *= *(\w+)([\w.]*) *$/gm))
    if (names.has(root)) names.set(name, `${names.get(root)}${rest}`);
  return names;
}

export function completeMembers(membersOf: MembersOf, isVersion1: () => boolean) {
  return async (context: CompletionContext): Promise<CompletionResult | null> => {
    const typed = context.matchBefore(MEMBER)?.text.split('.');
    if (!typed || /String|Comment/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name))
      return null;
    const [root = '', ...rest] = typed;
    const start = rest.pop() ?? '';
    const imported = importedNames(context.state.doc.toString()).get(root);
    const path = imported ? [imported, ...rest].join('.') : '';
    const members = await membersOf(
      isVersion1() ? path.replace(/^tensorflow\b(?!\.compat)/, 'tensorflow.compat.v1') : path,
    );
    return {
      from: context.pos - start.length,
      options: members.map(({ name, kind, parameters }) => ({ label: name, type: kind, detail: parameters })),
      validFor: /^\w*$/,
    };
  };
}
