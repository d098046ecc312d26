// `tf.compat.v1.random` in the full entry.
export * from '../v1-random.js';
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
