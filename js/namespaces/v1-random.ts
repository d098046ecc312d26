export * from './random.js';
export { multinomial } from '../ops/random.js';
export { setSeed as setRandomSeed } from '../runtime/seeds.js';
