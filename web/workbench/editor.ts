// CodeMirror, set up for short programs. Its colours are in editor.css.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorState, StateEffect, StateField, type Extension, type Line } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, type DecorationSet } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { hangingIndent } from './hanging-indent.js';
import type { Problem } from '../runner/protocol.js';

export interface EditorOptions {
  parent: HTMLElement;
  root: Document | ShadowRoot;
  onEdit: () => void;
  /** Is offered what is pasted. If it takes the text, the editor does not. */
  takesPaste?: ((text: string) => boolean) | undefined;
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

  constructor({ parent, root, onEdit, takesPaste }: EditorOptions) {
    this.#extensions = [
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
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
      EditorView.domEventHandlers({
        paste: (event) => takesPaste?.(event.clipboardData?.getData('text') ?? ''),
      }),
      // A phone's keyboard pastes as if by typing.
      EditorView.domEventHandlers({
        beforeinput: ({ data }) => Boolean(data?.includes('\n') && takesPaste?.(data)),
      }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) onEdit();
      }),
    ];
    this.#view = new EditorView({ parent, root });
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** Starts afresh, with nothing to undo. `language` is its syntax and completion. */
  open(code: string, language: Extension): void {
    this.#view.setState(EditorState.create({ doc: code, extensions: [language, this.#extensions] }));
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

  #underline(problem: Problem | undefined, severity: Diagnostic['severity']): Diagnostic[] {
    const line = this.#line(problem?.line);
    if (!problem || !line) return [];
    return [
      { from: line.to - line.text.trimStart().length, to: line.to, severity, message: problem.message },
    ];
  }

  /** Replaces all such marks. */
  markProblems(warnings: readonly Problem[], error?: Problem): void {
    const diagnostics = [
      ...warnings.flatMap((warning) => this.#underline(warning, 'warning')),
      ...this.#underline(error, 'error'),
    ];
    const effects = fault.mark.of(this.#line(error?.line));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics), { effects });
  }

  goTo(number: number): void {
    this.#view.dispatch({ selection: { anchor: this.#line(number)?.to ?? 0 }, scrollIntoView: true });
    this.#view.focus();
  }
}
