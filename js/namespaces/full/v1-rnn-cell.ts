// `tf.compat.v1.nn.rnnCell`
export { RNNCell } from '../../v1/extra/rnn-cell.js';
export * from '../../v1/extra/rnn-cells.js';
