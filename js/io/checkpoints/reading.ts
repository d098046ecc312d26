// Looking into TensorFlow's checkpoints. Each takes a prefix, a folder, a URL, a zip archive or dropped files.
import type { Shape } from '../../base/shape.js';
import { keywords } from '../../tensor/keywords.js';
import type { NDArray } from '../../tensor/ndarray.js';
import type { ModelSource } from '../folders/locate.js';
import type { CheckpointReader } from './files.js';
import { withCores } from './lazy.js';

const withReader = <R>(
  owner: string,
  source: ModelSource,
  use: (reader: CheckpointReader) => R,
): Promise<R> =>
  withCores((cores) =>
    cores.readFrom(owner, source, (place) => use(new cores.CheckpointReader(cores.openBundle(place)))),
  );

/**
 * A reader with `getTensor(name)`, `hasTensor(name)`, `getVariableToShapeMap()` and `getVariableToDtypeMap()`.
 * @example
 * const path = await new tf.train.Checkpoint({ w: tf.Variable([1, 2]) }).write('example/weights');
 * (await tf.train.loadCheckpoint(path)).getVariableToDtypeMap();
 */
export const loadCheckpoint = keywords(
  'loadCheckpoint(ckptDirOrFile*)',
  (source: ModelSource): Promise<CheckpointReader> =>
    withReader('loadCheckpoint', source, (reader) => reader),
);

/**
 * The name and the shape of each tensor in a checkpoint.
 * @example
 * const path = await new tf.train.Checkpoint({ w: tf.Variable([1, 2]) }).write('example/weights');
 * await tf.train.listVariables(path);
 */
export const listVariables = keywords(
  'listVariables(ckptDirOrFile*)',
  (source: ModelSource): Promise<[string, Shape][]> =>
    withReader('listVariables', source, (reader) => Object.entries(reader.getVariableToShapeMap())),
);

/**
 * The value of one tensor in a checkpoint.
 * @example
 * const path = await new tf.train.Checkpoint({ w: tf.Variable([1, 2]) }).write('example/weights');
 * await tf.train.loadVariable(path, 'w/.ATTRIBUTES/VARIABLE_VALUE');
 */
export const loadVariable = keywords(
  'loadVariable(ckptDirOrFile*, name)',
  (source: ModelSource, name: string): Promise<NDArray> =>
    withReader('loadVariable', source, (reader) => reader.getTensor(name.replace(/:0$/, ''))),
);

/**
 * The prefix of the newest checkpoint that a folder's file `checkpoint` names, or null.
 * @example
 * await new tf.train.Checkpoint({ w: tf.Variable([1, 2]) }).save('example/ckpt');
 * await tf.train.latestCheckpoint('example'); // 'example/ckpt-1'
 */
export const latestCheckpoint = keywords(
  'latestCheckpoint(checkpointDir)',
  (folder: string): Promise<string | null> =>
    withCores((cores) =>
      cores.readFrom('latestCheckpoint', folder, (place) => cores.latestIn(place, folder)),
    ),
);
