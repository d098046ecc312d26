// `tf.train`
export { Checkpoint, CheckpointManager } from '../../io/checkpoints/checkpoint.js';
export * from '../../io/checkpoints/reading.js';
