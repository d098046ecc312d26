// `tf.summary`: a program reports values as it runs, and whoever listens shows or stores them.
import { api } from '../runtime/api.js';
import { context } from '../runtime/context.js';
import { convert } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { InvalidArgumentError } from '../base/errors.js';
import { whenRun } from '../runtime/host.js';
import type { NDArray } from '../tensor/ndarray.js';
import type { TensorLike } from '../tensor/operand.js';
import { areCompatible, shapeText, type PartialShape } from '../base/shape.js';
import { callUser } from '../tensor/ownership.js';

/** One reported value. */
export interface Summary {
  kind: 'scalar' | 'tensor' | 'image';
  name: string;
  /** Null if the program gave none. */
  step: number | null;
  value: NDArray;
}

const listeners = new Set<(summary: Summary) => void>();

/**
 * Calls `listener` with each summary from now on, and gives a function that stops this. The call may come in the
 * middle of a session's run, so the listener should only read or store what it is given.
 * @example
 * const stop = tf.summary.listen(({ name, step, value }) => console.log(name, step, value.item()));
 * tf.summary.scalar('loss', 0.25, 1);
 * stop();
 */
export function listen(listener: (summary: Summary) => void): () => void {
  if (typeof listener !== 'function')
    throw new InvalidArgumentError(`listen: the listener must be a function, but is ${describe(listener)}`);
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function reporter<K extends Summary['kind']>(kind: K, wanted = '', ...shapes: PartialShape[]) {
  return api(`${kind}(name, data, step?)`, (name: string, data: TensorLike, step?: TensorLike) => {
    const refuse = (complaint: string): never => {
      throw new InvalidArgumentError(`summary.${kind}: ${complaint}`);
    };
    if (typeof name !== 'string') refuse(`the name must be a string, but is ${describe(name)}`);
    const inputs = (step === undefined ? [data] : [data, step]).map((input) => convert(input));
    // Once now, and again when a graph runs, since it may not know its shapes until then.
    const check = (values: { dtype: string; shape: PartialShape }[]): void => {
      values.forEach(({ dtype, shape }, isStep) => {
        const allowed = isStep ? [[]] : shapes;
        if (allowed.length && (dtype === 'string' || !allowed.some((one) => areCompatible(one, shape))))
          refuse(
            `${isStep ? 'the step must be one number' : `'${name}' must be ${wanted}`}, but is ${dtype} ${shapeText(shape)}`,
          );
      });
    };
    check(inputs);
    const node = whenRun(
      inputs,
      (values) => {
        check(values);
        if (!listeners.size) return;
        const [value, at] = values.map((input) => input.numpy()) as [NDArray, NDArray?];
        for (const listener of listeners)
          callUser(listener, { kind, name, step: at ? Number(at.item()) : null, value });
      },
      'summary',
    );
    context.graph?.addToCollection('summaries', node);
    return node;
  });
}

/**
 * Reports one number of a series, which the playground draws as a curve. In a graph it gives the op that does so.
 * @example
 * for (let step = 0; step < 20; step++) tf.summary.scalar('loss', 1 / (step + 1), step);
 */
export const scalar = reporter('scalar', 'one number (summary.tensor takes any shape)', []);

/**
 * Reports a tensor of any shape and dtype. The playground shows the latest of each name.
 * @example
 * tf.summary.tensor('weights', tf.random.normal([4, 6]));
 */
export const tensor = reporter('tensor');

/**
 * Reports a batch of images, with floats from 0 to 1 or integers from 0 to 255. The playground shows the latest.
 * @example
 * tf.summary.image('noise', tf.random.uniform([1, 8, 8, 3]));
 */
export const image = reporter(
  'image',
  'numbers shaped [count, height, width, 1, 3 or 4 channels]',
  ...[1, 3, 4].map((channels) => [null, null, null, channels]),
);
