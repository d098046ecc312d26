// `tf.random` in the full entry.
export * from '../random.js';
export * from '../../ops/extra/distributions.js';
export * from '../../ops/extra/random-generator.js';
export {
  foldIn,
  split,
  statelessCategorical,
  statelessNormal,
  statelessTruncatedNormal,
  statelessUniform,
} from '../../ops/extra/stateless-random.js';
