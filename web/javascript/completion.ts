// Completes the library's names from a listing that the worker makes of the real thing.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { completionPath } from '@codemirror/lang-javascript';
import { syntaxTree } from '@codemirror/language';
import type { ApiListing, ApiMember } from '../runner/protocol.js';

/** Follows `import * as t` and `const v1 = tf.compat.v1` back to a path that starts with `tf`. */
function resolved(path: readonly string[], code: string): string {
  const aliases = new Map<string, string>();
  const expand = (dotted: string): string => dotted.replace(/^[\w$]+/, (root) => aliases.get(root) ?? root);
  for (const [, name = ''] of code.matchAll(/import \* as ([\w$]+) from ['"]tensorscope['"]/g))
    aliases.set(name, 'tf');
  for (const [, name = '', target = ''] of code.matchAll(
    /(?:const|let|var) +([\w$]+) *= *([\w$.]+) *(?:;|$)/gm,
  ))
    aliases.set(name, expand(target));
  return expand(path.join('.'));
}

const toOption = ({ name, kind, parameters }: ApiMember): Completion => ({
  label: name,
  type: kind,
  detail: parameters,
});

/** What has been typed of a member's name after an expression that is no path, as in `tf.ones([2]).ad`. */
function memberOfResult({ state, pos }: CompletionContext): { path: string[]; name: string } | null {
  const node = syntaxTree(state).resolveInner(pos, -1);
  const owner = node.parent?.name === 'MemberExpression' ? node.parent.firstChild?.name : undefined;
  if (!owner || !/^(Call|New|Member|Parenthesized)Expression$/.test(owner)) return null;
  if (node.name === 'PropertyName') return { path: [''], name: state.sliceDoc(node.from, pos) };
  return node.name === '.' || node.name === '?.' ? { path: [''], name: '' } : null;
}

export function completeApi(listing: () => Promise<ApiListing>) {
  return async (context: CompletionContext): Promise<CompletionResult | null> => {
    const found = completionPath(context) ?? memberOfResult(context);
    const [root] = found?.path ?? [];
    if (!found || root === undefined) return null;
    const { namespaces, methods } = await listing();
    const builtIn: unknown = ['console', 'Math', 'JSON'].includes(root) && Reflect.get(globalThis, root);
    const options = builtIn
      ? Object.getOwnPropertyNames(builtIn).map((label) => ({ label, type: 'function' }))
      : (namespaces.get(resolved(found.path, context.state.doc.toString())) ?? methods).map(toOption);
    return { from: context.pos - found.name.length, options, validFor: /^[\w$]*$/ };
  };
}
