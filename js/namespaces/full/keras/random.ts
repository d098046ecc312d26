export { SeedGenerator } from '../../../keras/base/random.js';
export * from '../../../keras/ops/random.js';
