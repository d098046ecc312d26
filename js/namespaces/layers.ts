export { dense } from '../v1/dense.js';
