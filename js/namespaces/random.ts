export { categorical, normal, shuffle, truncatedNormal, uniform } from '../ops/random.js';
export { setSeed } from '../runtime/seeds.js';
