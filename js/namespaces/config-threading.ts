// `tf.config.threading`
import { cores, mayBlock } from '#platform';
import { describe } from '../base/describe.js';
import { engine } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import { keywords } from '../tensor/keywords.js';
import { LIMIT } from '../engine/layout.js';
import { isShared } from '../engine/load.js';

const MOST_BY_DEFAULT = 4;
const MOST: number = LIMIT.threads;

let setting = 0;

function configure(): void {
  engine.configureThreads(isShared ? setting || Math.min(cores || 1, MOST_BY_DEFAULT) : 1, Number(mayBlock));
}
configure();

/**
 * The most threads that one op may use, the calling one included. 0, the default, means one per core, up to four.
 * @example
 * tf.config.threading.setIntraOpParallelismThreads(0);
 */
export const setIntraOpParallelismThreads = keywords(
  'setIntraOpParallelismThreads(numThreads)',
  (numThreads: number) => {
    if (!Number.isInteger(numThreads) || numThreads < 0 || numThreads > MOST) {
      throw new InvalidArgumentError(
        `setIntraOpParallelismThreads: needs a whole number up to ${MOST}, or 0 to choose by the ` +
          `cores, not ${describe(numThreads)}`,
      );
    }
    setting = numThreads;
    configure();
  },
);

/**
 * What `setIntraOpParallelismThreads` was last given.
 * @example
 * tf.config.threading.getIntraOpParallelismThreads();
 */
export const getIntraOpParallelismThreads = (): number => setting;
