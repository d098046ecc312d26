// `tf.summary` in the full entry.
export * from '../../ops/summary.js';
export {
  createFileWriter,
  graph,
  histogram,
  image,
  scalar,
  SummaryWriter,
  text,
} from '../../summary/writer.js';
