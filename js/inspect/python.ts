// What a debugger needs to run Python. It is apart from index.ts, so that JavaScript programs download none of it.
export { preload } from '../io/common/pending.js';
export { readSource } from '../io/common/sources.js';
export { install } from '../python/install.js';
export { loadPackages, WARM_UP } from '../python/start-up.js';
export { respelled, warnInPython } from '../python/wording.js';
