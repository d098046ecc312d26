// The entry of the single-file build. scripts/standalone.mjs declares `library` around it.
import * as tf from '../index.js';

// eslint-disable-next-line @typescript-eslint/no-unused-vars, prefer-const -- the script around it does both
declare let library: typeof tf;
library = tf;
