// An editor, a console and an explorer, wired to the runner. The playground and <tensor-demo> are each one of these.
import type { PreparedProgram, Problem, RunEvent } from '../runner/protocol.js';
import type { Run } from '../runner/runner.js';
import { SourceError } from '../runner/source-error.js';
import { javascript } from '../javascript/language.js';
import { ConsoleView } from './console-view.js';
import { button, html, styleSheet } from '../ui/dom.js';
import { PaneTabs } from './pane-tabs.js';
import { bar, pane } from './panes.js';
import { splitter } from './splitter.js';
import { Editor } from './editor.js';
import { Explorer } from './explorer.js';
import type { Language } from './language.js';
import { SummaryView } from './summary-view.js';
import { Versions, type VersionStore } from './versions.js';
import { elementStyles } from '../ui/element-styles.js';
import consoleStyles from './console.css';
import controls from './controls.css';
import editorStyles from './editor.css';
import models from '../open/open.css';
import summaries from './summaries.css';
import layout from './layout.css';
import panes from './workbench.css';

const STYLES = styleSheet(
  elementStyles + controls + panes + editorStyles + consoleStyles + models + summaries + layout,
);

const TYPING_PAUSE_MS = 900;
/** The next worker loads once the page has had time to draw this one's results. */
const WARM_UP_DELAY_MS = 400;

export interface WorkbenchOptions {
  /** A page's fills its box and has two columns where there is room, or else tabs; an inline one is as tall as it needs. */
  layout: 'page' | 'inline';
  hasGraph?: boolean;
  onEdit?: (code: string) => void;
  /** Is offered what is pasted. If it takes the text, the editor does not. */
  takesPaste?: (text: string) => boolean;
  /** What a program can read, if it has no files of its own. */
  dataFiles?: () => File[];
  onRunAsked?: () => void;
  onStart?: () => void;
  /** The program has finished, or its worker was ended. */
  onEnd?: () => void;
}

export interface Opened {
  language: Language;
  /** Reset goes back to it. */
  original: string;
  edited?: string;
  /** A model's program has these, if only none. */
  files?: File[] | undefined;
  versions?: VersionStore;
}

/** A program that is `waiting` has never been run, and so does not run by itself after an edit. */
type State = 'waiting' | 'edited' | 'running' | 'ended';

export class Workbench {
  readonly versions = new Versions({ read: () => this.code, write: (code) => this.#editor.replace(code) });
  readonly #bench: HTMLElement;
  readonly #editor: Editor;
  readonly #console: ConsoleView;
  readonly #explorer: Explorer;
  readonly #summaries = new SummaryView();
  readonly #tabs = new PaneTabs();
  readonly #status = html('span', { class: 'status', role: 'status' });
  readonly #stop = button('Stop', () => this.stop());
  readonly #progress = html('progress', { 'aria-label': 'Loading', hidden: '' });
  #language: Language = javascript;
  #files: File[] | undefined;
  /** Counts the times that a run was asked for or called off, so that one that took long to prepare is dropped. */
  #turn = 0;
  /** Its progress shows beside the code, and then its graph comes to the front. */
  #isModelLoading = false;
  #run: Run | undefined;
  #isRunning = false;
  #warnings: Problem[] = [];
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(
    host: HTMLElement,
    private readonly options: WorkbenchOptions,
  ) {
    const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [STYLES];
    const runAsked = (): void => {
      options.onRunAsked?.();
      this.run();
    };
    const run = button('Run', runAsked, {
      class: 'primary',
      'aria-keyshortcuts': 'Control+Enter Meta+Enter',
    });
    run.append(html('kbd', { 'aria-hidden': 'true' }, /Mac/.test(navigator.userAgent) ? '⌘↵' : 'Ctrl+↵'));
    const editor = html('div', { class: 'editor' });
    const lines = html('div', { class: 'lines', role: 'group', 'aria-label': 'Console', tabindex: '0' });
    this.#explorer = new Explorer({
      hasGraph: options.hasGraph ?? true,
      onOrigin: (line, isPicked) => this.#editor.markOrigin(line, isPicked),
    });
    this.#bench = html(
      'div',
      { class: `bench ${options.layout}` },
      this.#tabs.list,
      html(
        'div',
        { class: 'column' },
        pane('code', bar(run, this.#stop, this.#status, this.#progress, ...this.versions.controls), editor),
        splitter('Top of the console', 'horizontal', 76),
        pane('console', bar(html('h2', {}, 'Console')), lines),
        this.#explorer.feeds.element,
      ),
      splitter('Width of the editor', 'vertical', 45),
      html('div', { class: 'column' }, this.#summaries.pane, ...this.#explorer.panes),
    );
    root.replaceChildren(this.#bench);
    this.#editor = new Editor({
      parent: editor,
      root,
      takesPaste: options.takesPaste,
      onEdit: () => this.#edited(),
    });
    this.#console = new ConsoleView(lines, {
      open: (printed) => {
        this.#summaries.fold();
        this.#tabs.show('Value');
        this.#explorer.open(printed);
      },
      goTo: (line) => this.#editor.goTo(line),
    });
    (options.layout === 'page' ? document : host).addEventListener('keydown', (event) => {
      const { key, ctrlKey, metaKey } = event as KeyboardEvent;
      if (key === 'Enter' && (ctrlKey || metaKey)) runAsked();
    });
  }

  get code(): string {
    return this.#editor.code;
  }

  #enter(state: State, status: string): void {
    this.#bench.dataset.state = state;
    this.#status.textContent = status;
    this.#stop.disabled = !this.#isRunning;
    this.#progress.hidden = true;
  }

  /** Shows a program, without running it. */
  open({ language, original, edited, files, versions }: Opened): void {
    this.close();
    language.runner.warmUp();
    this.#language = language;
    this.#files = files;
    this.#explorer.setLookupHint(language.lookupHint);
    this.#bench.classList.toggle('model', !!files);
    this.#editor.open(edited ?? original, language.editing);
    this.versions.open(original, versions);
    this.#tabs.show('Code');
    this.#isModelLoading = !!files;
    this.#console.reset();
    this.#explorer.clear();
    this.#summaries.clear();
    this.#summaries.setOpen(true);
    this.#enter('waiting', 'Not run yet');
  }

  #edited(): void {
    this.options.onEdit?.(this.code);
    this.versions.refresh();
    if (this.#bench.dataset.state === 'waiting') return;
    this.#turn++;
    this.#enter('edited', 'Edited');
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.run(), TYPING_PAUSE_MS);
  }

  /** A program that cannot be read leaves the last one's graph and values in place, marked as such, since it is often half typed. */
  run(): void {
    clearTimeout(this.#pause);
    if (this.#isRunning) this.close();
    this.#warnings = [];
    this.#enter('running', 'Starting…');
    this.#stop.disabled = false;
    void this.#prepareAndStart(++this.#turn);
  }

  /** Unless the program waits for Run. */
  runAgain(): void {
    if (this.#bench.dataset.state !== 'waiting') this.run();
  }

  async #prepareAndStart(turn: number): Promise<void> {
    const onProgress = (loaded: number, total: number): void => {
      if (turn !== this.#turn) return;
      this.#status.textContent = 'Loading Python…';
      this.#showProgress(loaded, total);
    };
    try {
      const program = await this.#language.prepare(this.code, onProgress);
      if (turn === this.#turn) this.#start(program);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#console.clear();
      this.#explorer.outdate();
      this.#complain(error instanceof SourceError ? error : { message: String(error) });
    }
  }

  #start(program: PreparedProgram): void {
    const { runner } = this.#language;
    this.close();
    this.#console.clear();
    this.#summaries.clear();
    this.#editor.markProblems([]);
    this.#run = runner.take();
    this.#isRunning = true;
    this.options.onStart?.();
    this.#enter('running', 'Running…');
    this.#explorer.attach(this.#run);
    this.#run.start(program, this.#files ?? this.options.dataFiles?.() ?? [], (event) =>
      this.#receive(event),
    );
    this.#run.listing.then(
      () => setTimeout(() => runner.warmUp(), WARM_UP_DELAY_MS),
      () => undefined,
    );
  }

  #showProgress(loaded: number, total: number): void {
    Object.assign(this.#progress, { hidden: false, max: total || 1, value: loaded });
  }

  #complain(problem: Problem): void {
    this.#tabs.show('Code');
    this.#console.problem(problem);
    this.#editor.markProblems(this.#warnings, problem);
    this.#enter('ended', problem.line ? `Error on line ${problem.line}` : 'Error');
  }

  #receive(event: RunEvent): void {
    if (event.kind === 'output') {
      this.#console.append(event.lines, event.skipped);
      const last = event.lines
        .flatMap(({ parts }) => parts)
        .findLast(({ printed }) => printed?.value)?.printed;
      if (last) this.#explorer.follow(last);
    } else if (event.kind === 'summaries') {
      this.#summaries.show(event.updates);
    } else if (event.kind === 'drawings') {
      if (this.#isModelLoading && event.drawings.length) {
        this.#isModelLoading = false;
        this.#tabs.show('Graph');
      }
      this.#explorer.draw(event.drawings);
    } else if (event.kind === 'progress') {
      this.#showProgress(event.loaded, event.total);
    } else if (event.kind === 'problem') {
      this.#complain(event);
    } else if (event.kind === 'warning') {
      this.#console.problem(event, 'warn');
      this.#warnings.push(event);
      this.#editor.markProblems(this.#warnings);
    } else {
      this.#isRunning = false;
      this.#stop.disabled = true;
      const { milliseconds } = event;
      const time =
        milliseconds < 1000 ? `${Math.ceil(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
      if (this.#bench.dataset.state === 'running') this.#enter('ended', `Ran in ${time}`);
      this.#explorer.finish();
      this.options.onEnd?.();
    }
  }

  get hasFeeds(): boolean {
    return !this.#explorer.feeds.element.hidden;
  }

  /** `targets` are the elements that it was dropped on. It says what it left out, and rejects if the placeholder is in doubt. */
  feedFile(file: File, targets: EventTarget[]): Promise<string> {
    return this.#explorer.feeds.feedFile(file, targets);
  }

  stop(): void {
    this.close();
    this.#console.note('Stopped.');
    this.#enter('ended', 'Stopped');
  }

  /** Ends the program's worker. */
  close(): void {
    clearTimeout(this.#pause);
    this.#turn++;
    this.#run?.stop();
    this.options.onEnd?.();
    this.#isRunning = false;
  }
}
