// Runs each program in a worker of its own, and keeps the next worker loaded so that a run starts at once.
import { allTabs } from '../storage.js';
import type {
  AllQuestions,
  Answer,
  ApiListing,
  FromWorker,
  PreparedProgram,
  RunEvent,
  ToWorker,
} from './protocol.js';
import { PLACES, type PythonPlaces } from './python-program.js';

export type OnProgress = (loaded: number, total: number) => void;

/** The question cannot be answered, because the program's worker has ended. */
export class StoppedError extends Error {}

/** One worker: it takes one program, and then answers questions about what that program made. */
export class Run {
  /** Settles once the library has loaded. */
  readonly listing: Promise<ApiListing>;
  #listener: (event: RunEvent) => void = () => undefined;
  readonly #onProgress = new Set<OnProgress>();
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (answer: Answer | null) => void>();
  #asked = 0;
  #isStopped = false;
  #hasProgram = false;

  constructor(script: URL, python: PythonPlaces | undefined) {
    // A page may not start a worker from another origin, but may import one there. The worker also inherits the
    // page's content security policy this way. The whole worker is a classic script, which leaves its start as a promise.
    const starter = `globalThis.${PLACES} = ${JSON.stringify(python)}; import(${JSON.stringify(script.href)}).then(() => globalThis.tensorscope).catch((error) => postMessage({ kind: 'broken', message: String(error) }));`;
    const url = URL.createObjectURL(new Blob([starter], { type: 'text/javascript' }));
    this.#worker = new Worker(url, { type: 'module', name: 'program' });
    this.listing = new Promise((resolve, reject) => {
      this.#worker.onerror = () => reject(new Error('the browser refused to start a worker'));
      this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === 'ready') resolve(data.listing);
        else if (data.kind === 'broken') reject(new Error(data.message));
        else if (data.kind === 'loading') this.#onProgress.forEach((tell) => tell(data.loaded, data.total));
        else if (data.kind === 'snapshot') this.#trustSnapshot(data.digest);
        else if (data.kind === 'answer') this.#waiting.get(data.id)?.(data);
        else this.#listener(data);
      };
    });
    const release = (): void => URL.revokeObjectURL(url);
    this.listing.then(release, release);
  }

  /** A program can post any message, so only a worker that has had none is believed. */
  #trustSnapshot(digest: string): void {
    if (!this.#hasProgram) allTabs.set('snapshot', digest);
  }

  #post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  async loaded(onProgress: OnProgress): Promise<void> {
    this.#onProgress.add(onProgress);
    await this.listing;
  }

  start(program: PreparedProgram, files: File[], listener: (event: RunEvent) => void): void {
    this.#listener = listener;
    this.listing.then(
      () => {
        this.#hasProgram = true;
        this.#post({ kind: 'run', program, files, page: document.baseURI });
      },
      (error: Error) => {
        this.#listener({ kind: 'problem', message: `The library could not be loaded: ${error.message}` });
        this.#listener({ kind: 'finished', milliseconds: 0 });
      },
    );
  }

  /** The answer comes when the program next lets go of its thread. */
  async ask<Q extends keyof AllQuestions>(
    question: Q,
    ...args: Parameters<AllQuestions[Q]>
  ): Promise<Awaited<ReturnType<AllQuestions[Q]>>> {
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
    return answer.result as Awaited<ReturnType<AllQuestions[Q]>>;
  }

  stop(): void {
    this.#isStopped = true;
    this.#listener = () => undefined;
    this.#worker.terminate();
    for (const settle of this.#waiting.values()) settle(null);
  }
}

/**
 * This module is built into a file beside the workers'. A user's bundler renames the one file that it sees here, and
 * leaves the rest behind, so that file holds everything. Elsewhere the worker that loads in parts starts sooner.
 */
export function workerScript(): URL {
  const whole = new URL('./whole-worker.js', import.meta.url);
  return whole.pathname.endsWith('/whole-worker.js') ? new URL('program-worker.js', whole) : whole;
}

/** The workers of one language. Everything on a page shares its one spare. */
export class Runner {
  #spare: Run | undefined;
  #listing: Promise<ApiListing> | undefined;

  constructor(private readonly python?: PythonPlaces) {}

  protected newRun(): Run {
    return new Run(
      workerScript(),
      this.python && { ...this.python, snapshotDigest: allTabs.get('snapshot') },
    );
  }

  warmUp(): Run {
    if (this.#spare) return this.#spare;
    const run = (this.#spare = this.newRun());
    // The next run tries again.
    run.listing.catch(() => {
      if (this.#spare !== run) return;
      this.#spare = undefined;
      run.stop();
    });
    return run;
  }

  take(): Run {
    const run = this.warmUp();
    this.#spare = undefined;
    return run;
  }

  listing(): Promise<ApiListing> {
    return (this.#listing ??= this.warmUp().listing);
  }
}

export const javascriptRunner = new Runner();
