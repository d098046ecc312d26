// The worker: it runs one program, and then answers the page's questions about it.
import * as tf from '../../../js/index.js';
import { unwatched, watch } from '../../../js/inspect/index.js';
import type { FromWorker, Problem, ToWorker } from '../protocol.js';
import { resolveAddressesFrom } from './addresses.js';
import { listApi } from './javascript/listing.js';
import { ProgramModule } from './javascript/module.js';
import { later } from './later.js';
import { Lifetime } from './lifetime.js';
import { Output } from './output.js';
import { Recorder } from './recorder.js';
import { Reporter } from './reporter.js';
import { Summaries } from './summaries.js';
import { lineOf, programFrames, traceProgram } from './trace.js';

/** While a program runs, its graph is sent at most this often, and takes at most a tenth of its time. */
const DRAW_MS = 400;
const MAX_WARNINGS = 20;

const post = (message: FromWorker): void => postMessage(message);

const listing = listApi();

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
  onActivity: keepPageInformed,
  onPrinting: (values) => output.expect(values),
  onFitting: (model) => summaries.followFit(model),
});
const reporter = new Reporter(recorder);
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

function finish(start: number): void {
  const milliseconds = performance.now() - start;
  output.flush();
  summaries.flush();
  draw();
  post({ kind: 'finished', milliseconds });
}

function run({ program, files, page }: ToWorker & { kind: 'run' }): void {
  resolveAddressesFrom(page);
  const module = new ProgramModule(program, page, listing);
  const start = performance.now();
  const lifetime = new Lifetime(() => finish(start));

  function fail(error: unknown): void {
    if (lifetime.hasFailed) return;
    output.flush();
    const { message, line }: Problem =
      error instanceof Error
        ? module.explain(error, lineOf(programFrames(error.stack)))
        : { message: `Uncaught ${output.text(error)}` };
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
  traceProgram(module.url);
  lifetime.watchTimers();
  output.replaceConsole();
  tf.summary.listen((summary) => summaries.add(summary));
  watch(recorder);
  drawAfter = start + DRAW_MS;
  lifetime.waitFor(module.run({ bound: recorder.bound.bind(recorder), warn, lifetime }).catch(fail));
}

async function answer({ id, question, args }: ToWorker & { kind: 'question' }): Promise<void> {
  try {
    const result = unwatched(() => Reflect.apply(reporter[question].bind(reporter), null, args) as unknown);
    post({ kind: 'answer', id, result: result instanceof Promise ? await result : result });
  } catch (error) {
    post({ kind: 'answer', id, refusal: (error as Error).message });
  }
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === 'run') run(data);
  else void answer(data);
});
post({ kind: 'ready', listing });
