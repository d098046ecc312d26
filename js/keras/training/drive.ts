// The loops are generators, so that one text runs both synchronously and with pauses.
import { InvalidArgumentError } from '../../base/errors.js';

/** It yields a promise to wait for, and gets back its value; or it yields nothing, where it could pause. */
export type Loop<R> = Generator<PromiseLike<unknown> | undefined, R, unknown>;

/** How long a loop keeps the thread, in milliseconds. */
const SLICE = 16;

export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === 'function';

/** Lets events and drawing in. A timer would be slowed, above all in a hidden tab. */
const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });

export function runToEnd<R>(loop: Loop<R>, signal?: AbortSignal): R {
  try {
    for (;;) {
      signal?.throwIfAborted();
      const { done, value } = loop.next();
      if (done) return value;
      if (value)
        throw new InvalidArgumentError(
          'an async callback or data source needs await model.fit(), evaluateAsync() or predictAsync()',
        );
    }
  } finally {
    loop.return(undefined as R);
  }
}

export async function runWithPauses<R>(loop: Loop<R>, signal?: AbortSignal): Promise<R> {
  try {
    for (let awaited: unknown, pausedAt = performance.now(); ;) {
      signal?.throwIfAborted();
      const { done, value } = loop.next(awaited);
      if (done) return value;
      awaited = value && (await value);
      if (performance.now() - pausedAt < SLICE) continue;
      await nextTask();
      pausedAt = performance.now();
    }
  } finally {
    loop.return(undefined as R);
  }
}
