export * from './namespaces/common.js';
export * as compat from './namespaces/compat.js';
