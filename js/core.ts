// `tensorscope/core`. It holds what this file reaches, and takes no new names: those go to index.ts.
export * from './namespaces/common.js';
export * as compat from './namespaces/compat.js';
