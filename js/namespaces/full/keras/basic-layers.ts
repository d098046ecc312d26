export { Dense } from '../../../keras/layers/dense.js';
