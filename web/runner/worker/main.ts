// The worker: it runs one program, and then answers the page's questions about it.
import * as tf from '../../../js/index.js';
import { unwatched, watch } from '../../../js/inspect/index.js';
import { NAMING_HOOK, type FromWorker, type ToWorker } from '../protocol.js';
import { asModuleOf, resolveAddressesFrom } from './addresses.js';
import { hintFor } from './hints.js';
import { later } from './later.js';
import { listApi } from './listing.js';
import { Output } from './output.js';
import { Recorder } from './recorder.js';
import { Reporter } from './reporter.js';
import { Summaries } from './summaries.js';
import { lineOf, programFrames, traceProgram } from './trace.js';

/** While a program runs, its graph is sent at most this often, and takes at most a tenth of its time. */
const DRAW_MS = 400;

const post = (message: FromWorker): void => postMessage(message);

const moduleUrl = (code: string): string =>
  URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));

/** A module that exports this worker's copy of the library. */
const libraryUrl = moduleUrl(
  Object.keys(tf)
    .map((name, i) => `const _${i} = tf.${name}; export { _${i} as ${name} };`)
    .join('\n'),
);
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
});
const reporter = new Reporter(recorder);
const summaries = new Summaries((updates) => post({ kind: 'summaries', updates }));
const output = new Output({
  describe: (value) => reporter.printed(value),
  send: (lines, skipped) => post({ kind: 'output', lines, skipped }),
});

function report(error: unknown): void {
  output.flush();
  const isError = error instanceof Error;
  const message = isError
    ? `${error.name}: ${error.message.replaceAll(libraryUrl, 'tensorscope')}${hintFor(error, listing)}`
    : `Uncaught ${output.text(error)}`;
  post({
    kind: 'problem',
    message: message.slice(0, 5000),
    line: isError ? lineOf(programFrames(error.stack)) : undefined,
  });
}

const showProgress = (loaded: number, total: number): void => post({ kind: 'progress', loaded, total });

async function run({ program, files, page }: ToWorker & { kind: 'run' }): Promise<void> {
  resolveAddressesFrom(page);
  // A snippet may leave the import out.
  Object.assign(globalThis, { tf, files, showProgress, [NAMING_HOOK]: recorder.named.bind(recorder) });
  const url = moduleUrl(asModuleOf(page, program.join(JSON.stringify(libraryUrl))));
  traceProgram(url);
  output.replaceConsole();
  tf.summary.listen((summary) => summaries.add(summary));
  watch(recorder);
  const start = performance.now();
  drawAfter = start + DRAW_MS;
  await import(url).catch(report);
  const milliseconds = performance.now() - start;
  output.flush();
  summaries.flush();
  draw();
  post({ kind: 'finished', milliseconds });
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
  if (data.kind === 'run') void run(data);
  else void answer(data);
});
addEventListener('error', (event) => {
  event.preventDefault();
  report(event.error);
});
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event.reason);
});
post({ kind: 'ready', listing });
