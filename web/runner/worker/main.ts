// The worker: it runs one program, and then answers the page's questions about it.
import * as tf from '../../../js/index.js';
import { loadLazily, unwatched, watch } from '../../../js/inspect/index.js';
import type { JavaScriptProgram } from '../javascript-program.js';
import type { FromWorker, Problem, ToWorker } from '../protocol.js';
import { PLACES, type PythonPlaces } from '../python-program.js';
import { resolveAddressesFrom } from './addresses.js';
import { listApi } from './javascript/listing.js';
import { ProgramModule } from './javascript/module.js';
import type { Language } from './language.js';
import { later } from './later.js';
import { Lifetime } from './lifetime.js';
import { Output } from './output.js';
import { Recorder } from './recorder.js';
import { Reporter } from './reporter.js';
import { Summaries } from './summaries.js';

/** While a program runs, its graph is sent at most this often, and takes at most a tenth of its time. */
const DRAW_MS = 400;
const MAX_WARNINGS = 20;

const post = (message: FromWorker): void => postMessage(message);

const listing = listApi();

let language: Language = {
  respell: (text) => text,
  load: (program, host) => new ProgramModule(program as JavaScriptProgram, host, listing),
};

let drawAfter = Infinity;

function draw(): void {
  const start = performance.now();
  const drawings = reporter.drawings();
  if (drawings) post({ kind: 'drawings', drawings });
  const end = performance.now();
  drawAfter = end + Math.max(DRAW_MS, 10 * (end - start));
}

const drawLater = later(draw);

/** Called whenever the program does something, since it may never finish and timers wait until it does. */
function keepPageInformed(): void {
  output.flushIfDue();
  if (!recorder.hasChanged) return;
  if (performance.now() > drawAfter) draw();
  drawLater(50);
}

const recorder = new Recorder({
  respell: (text) => language.respell(text),
  onActivity: keepPageInformed,
  onPrinting: (values) => output.expect(values),
  onFitting: (model) => summaries.followFit(model),
});
const reporter = new Reporter(recorder, (text) => language.respell(text));
const summaries = new Summaries((updates) => post({ kind: 'summaries', updates }));
const output = new Output({
  describe: (value) => reporter.printed(value),
  send: (lines, skipped) => post({ kind: 'output', lines, skipped }),
});

const warned = new Set<string>();

/** Each is sent once, however often its line runs. */
function warn(warning: Problem): void {
  const key = `${warning.line} ${warning.message}`;
  if (warned.has(key) || warned.size >= MAX_WARNINGS) return;
  warned.add(key);
  output.flush();
  post({ kind: 'warning', ...warning });
}

const showProgress = (loaded: number, total: number): void => post({ kind: 'progress', loaded, total });

function flush(): void {
  output.flush();
  summaries.flush();
}

function finish(start: number): void {
  const milliseconds = performance.now() - start;
  flush();
  draw();
  post({ kind: 'finished', milliseconds });
}

function run({ program, files, page }: ToWorker & { kind: 'run' }): void {
  resolveAddressesFrom(page);
  const start = performance.now();
  const lifetime = new Lifetime(() => finish(start));
  const execution = language.load(program, {
    page,
    files,
    output,
    lifetime,
    warn,
    flush,
    bound: recorder.bound.bind(recorder),
    followPathsWith: (valueAt) => (recorder.valueAt = valueAt),
  });

  function fail(error: unknown): void {
    if (lifetime.hasFailed) return;
    output.flush();
    const { message, line }: Problem =
      error instanceof Error ? execution.explain(error) : { message: `Uncaught ${output.text(error)}` };
    post({ kind: 'problem', message: message.slice(0, 5000), line });
    lifetime.fail();
  }
  addEventListener('error', (event) => {
    event.preventDefault();
    fail(event.error);
  });
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    fail(event.reason);
  });

  Object.assign(globalThis, { files, showProgress });
  lifetime.watchTimers();
  output.replaceConsole();
  tf.summary.listen((summary) => summaries.add(summary));
  watch(recorder);
  drawAfter = start + DRAW_MS;
  lifetime.waitFor(execution.run().catch(fail));
}

async function answer({ id, question, args }: ToWorker & { kind: 'question' }): Promise<void> {
  try {
    const answerer = question in reporter ? reporter : language;
    const method = Reflect.get(answerer, question) as (...args: unknown[]) => unknown;
    const result = unwatched(() => method.apply(answerer, args));
    post({ kind: 'answer', id, result: result instanceof Promise ? await result : result });
  } catch (error) {
    post({ kind: 'answer', id, refusal: (error as Error).message });
  }
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === 'run') run(data);
  else void answer(data);
});

async function prepareLanguage(): Promise<void> {
  const places = Reflect.get(globalThis, PLACES) as PythonPlaces | undefined;
  if (!places) return;
  const { loadPython } = await loadLazily(() => import('./python/language.js'));
  language = await loadPython(places, (loaded, total) => post({ kind: 'loading', loaded, total }));
}

// Not awaited: what it imports waits for this module.
prepareLanguage().then(
  () => post({ kind: 'ready', listing }),
  (error: Error) => post({ kind: 'broken', message: error.message }),
);
