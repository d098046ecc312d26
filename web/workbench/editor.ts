// CodeMirror, set up for short programs. Its colours are in editor.css.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascriptLanguage, localCompletionSource } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, StateEffect, StateField, type Extension, type Line } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, type DecorationSet } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { ApiListing, Problem } from '../runner/protocol.js';
import { completeApi } from './completion.js';
import { hangingIndent } from './hanging-indent.js';

export interface EditorOptions {
  parent: HTMLElement;
  root: Document | ShadowRoot;
  listing: () => Promise<ApiListing>;
  onEdit: () => void;
}

/** At most one line carries the class, which follows that line through edits. */
function lineMarker(className: string) {
  // Null takes the mark away: CodeMirror would drop an effect whose value is undefined.
  const mark = StateEffect.define<Line | null>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { effects, changes }) {
      const effect = effects.find((each) => each.is(mark));
      if (!effect) return marks.map(changes);
      const line = effect.value;
      return Decoration.set(line ? [Decoration.line({ class: className }).range(line.from)] : []);
    },
    provide: (self) => EditorView.decorations.from(self),
  });
  return { mark, field };
}

const origin = lineMarker('origin-line');
const fault = lineMarker('error-line');

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor({ parent, root, listing, onEdit }: EditorOptions) {
    this.#extensions = [
      javascriptLanguage,
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [completeApi(listing), localCompletionSource], icons: false }),
      origin.field,
      fault.field,
      // Tab is left to move the focus, and Mod-Enter to run the program.
      keymap.of([
        { key: 'Mod-Enter', run: () => true },
        { key: 'Tab', run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.contentAttributes.of({ 'aria-label': 'Program', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) onEdit();
      }),
    ];
    this.#view = new EditorView({ parent, root });
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** Starts afresh, with nothing to undo. */
  open(code: string): void {
    this.#view.setState(EditorState.create({ doc: code, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTop = 0;
  }

  /** An edit like any other, which can be undone. */
  replace(code: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: code } });
  }

  #line(number: number | undefined): Line | null {
    const { doc } = this.#view.state;
    return number ? doc.line(Math.min(number, doc.lines)) : null;
  }

  /** Marks the line that made what is selected, scrolling the editor but never the page. */
  markOrigin(number: number | undefined, reveal: boolean): void {
    const view = this.#view;
    const line = this.#line(number);
    view.dispatch({ effects: origin.mark.of(line) });
    if (!line || !reveal) return;
    const { top, bottom } = view.lineBlockAt(line.from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop || bottom + view.documentPadding.top > scrollTop + clientHeight)
      view.scrollDOM.scrollTop = top - clientHeight / 2;
  }

  markProblem(problem?: Problem): void {
    const line = this.#line(problem?.line);
    const from = line ? line.to - line.text.trimStart().length : 0;
    const diagnostics =
      problem && line ? [{ from, to: line.to, severity: 'error' as const, message: problem.message }] : [];
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics), { effects: fault.mark.of(line) });
  }

  goTo(number: number): void {
    this.#view.dispatch({ selection: { anchor: this.#line(number)?.to ?? 0 }, scrollIntoView: true });
    this.#view.focus();
  }
}
