// The parts of TensorFlow that lessons use and the JavaScript entries have no room for.
import { parseExample, parseSingleExample, parseTensor, serializeTensor } from './examples.js';
import * as kerasOps from './keras-ops.js';
import * as pipelines from './pipelines.js';
import { FIFOQueue, QueueBase, RandomShuffleQueue } from './queues.js';
import { TextLineReader, TFRecordReader, WholeFileReader } from './readers.js';
import { TFRecordDataset, TFRecordWriter } from './record-files.js';
import { OutputProjectionWrapper, sequenceLoss, sequenceLossByExample } from './sequences.js';
import * as sets from './sets.js';
import { reportUninitializedVariables } from './uninitialized.js';

const queue = { FIFOQueue, QueueBase, RandomShuffleQueue };

const BY_MODULE: Record<string, object> = {
  'compat.v1': { ...queue, reportUninitializedVariables, TextLineReader, TFRecordReader, WholeFileReader },
  'compat.v1.contrib.legacy_seq2seq': { sequenceLossByExample },
  'compat.v1.contrib.rnn': { OutputProjectionWrapper },
  'compat.v1.contrib.seq2seq': { sequenceLoss },
  'compat.v1.train': pipelines,
  data: { TFRecordDataset },
  io: { parseExample, parseSingleExample, parseTensor, serializeTensor, TFRecordWriter },
  'keras.ops': kerasOps,
  queue,
  sets,
};

export const additions = {
  /** `path` is below `tensorflow`. */
  namesIn: (path: string): string[] => Object.keys(BY_MODULE[path] ?? {}),
  get: (path: string, name: string): unknown => Reflect.get(BY_MODULE[path] ?? {}, name),
};
