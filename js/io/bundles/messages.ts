// The messages in a checkpoint's files.
import { list, SHAPE, type Int64, type Schema, type TensorShapeProto } from '../graph/graph-def.js';

export interface BundleHeader {
  numShards?: number;
  isBigEndian?: boolean;
}

export const BUNDLE_HEADER: Schema = {
  numShards: [1, 'int'],
  isBigEndian: [2, 'bool'],
  version: [3, { producer: [1, 'int'] }],
};

export interface BundleEntry {
  dtype?: number;
  shape?: TensorShapeProto;
  shardId?: Int64;
  offset?: Int64;
  size?: Int64;
  /** For a tensor that is stored in parts. An extent without a length is the whole axis. */
  slices?: { extent?: { start?: Int64; length?: Int64 }[] }[];
}

export const BUNDLE_ENTRY: Schema = {
  dtype: [1, 'dtype'],
  shape: [2, SHAPE],
  shardId: [3, 'int'],
  offset: [4, 'int'],
  size: [5, 'int'],
  slices: list(7, { extent: list(1, { start: [1, 'int'], length: [2, 'int'] }) }),
};
/** The entry's one field of fixed width, which a schema cannot describe. */
export const CHECKSUM_FIELD = 6;

/** The file `checkpoint`. */
export interface CheckpointState {
  modelCheckpointPath?: string;
  allModelCheckpointPaths?: string[];
}

export const CHECKPOINT_STATE: Schema = {
  modelCheckpointPath: [1, 'string'],
  allModelCheckpointPaths: list(2, 'string'),
  allModelCheckpointTimestamps: list(3, 'double'),
  lastPreservedTimestamp: [4, 'double'],
};

export interface ObjectReference {
  nodeId?: number;
  localName?: string;
}

export const CHILDREN = list(1, { nodeId: [1, 'int'], localName: [2, 'string'] });

/** One of the objects that `tf.train.Checkpoint` saved. The first is the root. */
export interface TrackableObject {
  children?: ObjectReference[];
  attributes?: { name?: string; fullName?: string; checkpointKey?: string }[];
}

export const OBJECT_GRAPH: Schema = {
  nodes: list(1, {
    children: CHILDREN,
    attributes: list(2, { name: [1, 'string'], fullName: [2, 'string'], checkpointKey: [3, 'string'] }),
  }),
};
export const OBJECT_GRAPH_KEY = '_CHECKPOINTABLE_OBJECT_GRAPH';
export const VARIABLE_VALUE = 'VARIABLE_VALUE';

const fiveDigits = (count: number): string => String(count).padStart(5, '0');
export const shardName = (prefix: string, shard: number, count: number): string =>
  `${prefix}.data-${fiveDigits(shard)}-of-${fiveDigits(count)}`;

/** What follows the prefix in the name of a checkpoint's file. */
export const CHECKPOINT_PART = /\.(index|meta|data-\d+-of-\d+)$/;
