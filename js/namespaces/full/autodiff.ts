// `tf.autodiff`
export { ForwardAccumulator } from '../../autodiff/extra/forward-accumulator.js';
export { GradientTape } from '../../autodiff/tape.js';
