// Runs each program in a worker of its own, and keeps the next worker loaded so that a run starts at once.
import type {
  Answer,
  ApiListing,
  FromWorker,
  PreparedProgram,
  Questions,
  RunEvent,
  ToWorker,
} from './protocol.js';

/** The question cannot be answered, because the program's worker has ended. */
export class StoppedError extends Error {}

/** One worker: it takes one program, and then answers questions about what that program made. */
export class Run {
  /** Settles once the library has loaded. */
  readonly listing: Promise<ApiListing>;
  #listener: (event: RunEvent) => void = () => undefined;
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (answer: Answer | null) => void>();
  #asked = 0;
  #isStopped = false;

  constructor(script: URL) {
    // A page may not start a worker from another origin, but may import one there. The worker also inherits the
    // page's content security policy this way. The whole worker is a classic script, which leaves its start as a promise.
    const starter = `import(${JSON.stringify(script.href)}).then(() => globalThis.tensorscope).catch((error) => postMessage({ kind: 'broken', message: String(error) }));`;
    const url = URL.createObjectURL(new Blob([starter], { type: 'text/javascript' }));
    this.#worker = new Worker(url, { type: 'module', name: 'program' });
    this.listing = new Promise((resolve, reject) => {
      this.#worker.onerror = () => reject(new Error('the browser refused to start a worker'));
      this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === 'ready') resolve(data.listing);
        else if (data.kind === 'broken') reject(new Error(data.message));
        else if (data.kind === 'answer') this.#waiting.get(data.id)?.(data);
        else this.#listener(data);
      };
    });
    const release = (): void => URL.revokeObjectURL(url);
    this.listing.then(release, release);
  }

  #post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  start(program: PreparedProgram, files: File[], listener: (event: RunEvent) => void): void {
    this.#listener = listener;
    this.listing.then(
      () => this.#post({ kind: 'run', program, files, page: document.baseURI }),
      (error: Error) => {
        this.#listener({ kind: 'problem', message: `The library could not be loaded: ${error.message}` });
        this.#listener({ kind: 'finished', milliseconds: 0 });
      },
    );
  }

  /** The answer comes when the program next lets go of its thread. */
  async ask<Q extends keyof Questions>(
    question: Q,
    ...args: Parameters<Questions[Q]>
  ): Promise<Awaited<ReturnType<Questions[Q]>>> {
    const id = this.#asked++;
    const answer = this.#isStopped
      ? null
      : await new Promise<Answer | null>((resolve) => {
          this.#waiting.set(id, resolve);
          this.#post({ kind: 'question', id, question, args });
        });
    this.#waiting.delete(id);
    if (!answer)
      throw new StoppedError('The program was stopped, and its values were freed. Run it again to see them.');
    if ('refusal' in answer) throw new Error(answer.refusal);
    return answer.result as Awaited<ReturnType<Questions[Q]>>;
  }

  stop(): void {
    this.#isStopped = true;
    this.#listener = () => undefined;
    this.#worker.terminate();
    for (const settle of this.#waiting.values()) settle(null);
  }
}

/** Everything on a page shares one spare. */
let spare: Run | undefined;
let listing: Promise<ApiListing> | undefined;

/**
 * This module is built into a file beside the workers'. A user's bundler renames the one file that it sees here, and
 * leaves the rest behind, so that file holds everything. Elsewhere the worker that loads in parts starts sooner.
 */
function workerScript(): URL {
  const whole = new URL('./whole-worker.js', import.meta.url);
  return whole.pathname.endsWith('/whole-worker.js') ? new URL('program-worker.js', whole) : whole;
}

export function warmUp(): Run {
  return (spare ??= new Run(workerScript()));
}

export function takeRun(): Run {
  const run = warmUp();
  spare = undefined;
  return run;
}

export function apiListing(): Promise<ApiListing> {
  return (listing ??= warmUp().listing);
}
