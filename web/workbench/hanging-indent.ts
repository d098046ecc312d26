// A line that wraps goes on under its own text: a comment after its slashes, and code a little further in.
import type { Range } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';

const CODE_HANG = 4;
/** Any more would leave a phone no room for the text. */
const MAX_HANG = 16;

function hangOf(text: string): number {
  // Tab stops move with a hanging indent.
  if (text.includes('\t')) return 0;
  const comment = /^ *\/\/ ?/.exec(text)?.[0];
  return Math.min(MAX_HANG, comment?.length ?? text.search(/[^ ]|$/) + CODE_HANG);
}

function visibleHangs({ state: { doc }, viewport }: EditorView): DecorationSet {
  const hangs: Range<Decoration>[] = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    hangs.push(Decoration.line({ attributes: { style: `--hang: ${hangOf(text)}ch` } }).range(from));
  }
  return Decoration.set(hangs);
}

export const hangingIndent = EditorView.decorations.of(visibleHangs);
