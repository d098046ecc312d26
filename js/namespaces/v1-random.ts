export * from './random.js';
export { multinomial } from '../v1/random.js';
export { setSeed as setRandomSeed } from '../runtime/seeds.js';
