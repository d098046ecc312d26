// What index.ts exports, as one object: the browser's release build starts here (see scripts/compact.mjs).
import * as common from '../namespaces/common.js';
import * as compat from '../namespaces/compat.js';

export const tf = { ...common, compat };
