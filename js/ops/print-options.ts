// The keywords of `tf.print`, whose last argument may also be an object to print.
import { blamed } from '../base/blame.js';
import type { StreamName } from '../base/console.js';
import { describe, nearest } from '../base/describe.js';
import { InvalidArgumentError } from '../base/errors.js';
import { isPlainObject } from '../base/nest.js';

export interface PrintOptions {
  /** How many elements to show at each end of an axis, or -1 for all. */
  summarize?: number | null;
  sep?: string | null;
  end?: string | null;
  outputStream?: StreamName | { write(text: string): unknown } | null;
  name?: string | null;
}

const KEYWORDS = ['summarize', 'sep', 'end', 'outputStream', 'name'];

function refuse(problem: string, suggestions: string[] = []): never {
  throw blamed('print', new InvalidArgumentError(problem, { suggestions }));
}

/** The keyword that an entry is, or looks meant for. Short names need a fitting value: `{ step: 1 }` is data. */
function keywordFor([key, value]: [string, unknown]): string | undefined {
  const [keyword] = nearest(key, KEYWORDS);
  if (keyword === 'outputStream') return keyword;
  if (keyword === 'summarize') return key === keyword || Number.isInteger(value) ? keyword : undefined;
  if (key === keyword) return typeof value === 'string' || (value ?? null) === null ? keyword : undefined;
  return typeof value === 'string' && !/[\p{L}\p{N}]/u.test(value) ? keyword : undefined;
}

/** Removes the keywords from the end of `inputs`, if they are there. */
export function takePrintOptions(inputs: unknown[]): PrintOptions {
  const last = inputs.at(-1);
  if (inputs.length < 2 || !isPlainObject(last)) return {};
  const meant = Object.entries(last).map(keywordFor);
  // A record with only a name is far more often data.
  if (meant.includes(undefined) || String(meant) === 'name') return {};
  Object.keys(last).forEach((key, i) => {
    if (key !== meant[i]) refuse(`there is no parameter '${key}'`, [meant[i] as string]);
  });
  const stream = last.outputStream ?? 'stdout';
  if (
    stream !== 'stdout' &&
    stream !== 'stderr' &&
    typeof (stream as { write?: unknown }).write !== 'function'
  )
    refuse(
      `the output stream is 'stdout', 'stderr' or an object with a write method, not ${describe(stream)}`,
    );
  inputs.pop();
  return { ...last };
}
