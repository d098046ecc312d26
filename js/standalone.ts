// The entry of the single-file build. scripts/library.mjs defines `receive` around it.
import * as tf from './index.js';

declare function receive(library: typeof tf): void;
receive(tf);
