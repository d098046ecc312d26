export { categorical, normal, shuffle, truncatedNormal, uniform } from '../ops/random.js';
export { setSeed } from '../ops/seeds.js';
