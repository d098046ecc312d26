export * from '../../../keras/layers/attention/attention.js';
export * from '../../../keras/layers/attention/multi-head.js';
export * from '../../../keras/layers/recurrent/bidirectional.js';
export * from '../../../keras/layers/recurrent/cells.js';
export * from '../../../keras/layers/recurrent/layers.js';
export { RNN } from '../../../keras/layers/recurrent/rnn.js';
export { TimeDistributed, Wrapper } from '../../../keras/layers/recurrent/wrapper.js';
