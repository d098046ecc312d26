// A MetaGraph, which is a checkpoint's .meta file and the content of a SavedModel, and how to read one.
import { prefixErrors } from '../../base/blame.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { decodeText } from '../../engine/engine.js';
import { CHILDREN, type ObjectReference } from '../bundles/messages.js';
import type { Folder } from '../folders/folder.js';
import {
  GRAPH_DEF,
  list,
  map,
  SHAPE,
  type Field,
  type GraphDef,
  type Int64,
  type Message,
  type Schema,
  type TensorShapeProto,
} from '../graph/graph-def.js';
import { readBinary } from '../readers/binary.js';
import { isBinary } from '../readers/read-graph.js';
import { readText } from '../readers/text.js';

export interface TensorInfo {
  name?: string;
  dtype?: number;
  tensorShape?: TensorShapeProto;
  cooSparse?: { valuesTensorName?: string; indicesTensorName?: string; denseShapeTensorName?: string };
  compositeTensor?: { components?: TensorInfo[] };
}

export interface SignatureDef {
  inputs?: Record<string, TensorInfo>;
  outputs?: Record<string, TensorInfo>;
  methodName?: string;
}

export interface AssetFile {
  tensorInfo?: TensorInfo;
  filename?: string;
}

export interface Collection {
  nodeList?: { value?: string[] };
  bytesList?: { value?: Uint8Array[] };
  int64List?: { value?: Int64[] };
  floatList?: { value?: number[] };
  anyList?: { value?: { value?: Uint8Array }[] };
}

export interface VariableDef {
  variableName?: string;
  initializerName?: string;
  snapshotName?: string;
  initialValueName?: string;
  isResource?: boolean;
  trainable?: boolean;
}

/** A Python value among a function's arguments or results. */
export interface StructuredValue {
  noneValue?: object;
  float64Value?: number;
  /** In zigzag code. */
  int64Value?: Int64;
  stringValue?: string;
  boolValue?: boolean;
  tensorSpecValue?: { name?: string; shape?: TensorShapeProto; dtype?: number };
  listValue?: { values?: StructuredValue[] };
  tupleValue?: { values?: StructuredValue[] };
  dictValue?: { fields?: Record<string, StructuredValue> };
  namedTupleValue?: { name?: string; values?: { key?: string; value?: StructuredValue }[] };
}

export interface FunctionSpec {
  fullargspec?: StructuredValue;
  isMethod?: boolean;
  inputSignature?: StructuredValue;
}

/** One of a version 2 model's objects. The first is the root. */
export interface SavedObject {
  children?: ObjectReference[];
  userObject?: { identifier?: string; version?: { producer?: number; minConsumer?: number } };
  asset?: { assetFileDefIndex?: number };
  function?: { concreteFunctions?: string[]; functionSpec?: FunctionSpec };
  variable?: { dtype?: number; shape?: TensorShapeProto; trainable?: boolean; name?: string };
  bareConcreteFunction?: {
    concreteFunctionName?: string;
    argumentKeywords?: string[];
    allowedPositionalArguments?: number;
  };
  constant?: { operation?: string };
  resource?: object;
}

export interface SavedTrace {
  /** The objects that are passed after the arguments. */
  boundInputs?: number[];
  /** A tuple of the positional arguments and the keywords. */
  canonicalizedInputSignature?: StructuredValue;
  outputSignature?: StructuredValue;
}

export interface MetaGraph {
  metaInfoDef?: { tags?: string[] };
  graphDef?: GraphDef;
  saverDef?: {
    filenameTensorName?: string;
    saveTensorName?: string;
    restoreOpName?: string;
    versionNumber?: number;
  };
  collectionDef?: Record<string, Collection>;
  signatureDef?: Record<string, SignatureDef>;
  assetFileDef?: AssetFile[];
  objectGraphDef?: { nodes?: SavedObject[]; concreteFunctions?: Record<string, SavedTrace> };
}

const text = (number: number): Field => [number, 'string'];

const TENSOR_INFO: Record<string, Field> = {
  name: text(1),
  dtype: [2, 'dtype'],
  tensorShape: [3, SHAPE],
  cooSparse: [4, { valuesTensorName: text(1), indicesTensorName: text(2), denseShapeTensorName: text(3) }],
};
TENSOR_INFO.compositeTensor = [5, { components: list(2, TENSOR_INFO) }];

export const ASSET_FILE: Schema = { tensorInfo: [1, TENSOR_INFO], filename: text(2) };

export const VARIABLE_DEF: Schema = {
  variableName: text(1),
  initializerName: text(2),
  snapshotName: text(3),
  isResource: [5, 'bool'],
  initialValueName: text(6),
  trainable: [7, 'bool'],
};

const VALUE: Record<string, Field> = {
  noneValue: [1, {}],
  float64Value: [11, 'double'],
  int64Value: [12, 'int'],
  stringValue: text(13),
  boolValue: [14, 'bool'],
  tensorSpecValue: [33, { name: text(1), shape: [2, SHAPE], dtype: [3, 'dtype'] }],
};
Object.assign(VALUE, {
  listValue: [51, { values: list(1, VALUE) }],
  tupleValue: [52, { values: list(1, VALUE) }],
  dictValue: [53, { fields: map(1, VALUE) }],
  namedTupleValue: [54, { name: text(1), values: list(2, { key: text(1), value: [2, VALUE] }) }],
});

const FUNCTION_SPEC: Schema = { fullargspec: [1, VALUE], isMethod: [2, 'bool'], inputSignature: [5, VALUE] };

const SAVED_OBJECT: Schema = {
  children: CHILDREN,
  userObject: [4, { identifier: text(1), version: [2, { producer: [1, 'int'], minConsumer: [2, 'int'] }] }],
  asset: [5, { assetFileDefIndex: [1, 'int'] }],
  function: [6, { concreteFunctions: list(1, 'string'), functionSpec: [2, FUNCTION_SPEC] }],
  variable: [7, { dtype: [1, 'dtype'], shape: [2, SHAPE], trainable: [3, 'bool'], name: text(6) }],
  bareConcreteFunction: [
    8,
    {
      concreteFunctionName: text(1),
      argumentKeywords: list(2, 'string'),
      allowedPositionalArguments: [3, 'int'],
    },
  ],
  constant: [9, { operation: text(1) }],
  resource: [10, {}],
};

const SAVED_TRACE: Schema = {
  boundInputs: list(2, 'int'),
  canonicalizedInputSignature: [3, VALUE],
  outputSignature: [4, VALUE],
};

const COLLECTION: Schema = {
  nodeList: [1, { value: list(1, 'string') }],
  bytesList: [2, { value: list(1, 'bytes') }],
  int64List: [3, { value: list(1, 'int') }],
  floatList: [4, { value: list(1, 'float') }],
  anyList: [5, { value: list(1, { value: [2, 'bytes'] }) }],
};

export const META_GRAPH: Schema = {
  metaInfoDef: [1, { tags: list(4, 'string') }],
  graphDef: [2, GRAPH_DEF],
  // Its version is an enum, whose name the text format has. Only the number is needed, to write it.
  saverDef: [
    3,
    {
      filenameTensorName: text(1),
      saveTensorName: text(2),
      restoreOpName: text(3),
      versionNumber: [7, 'int'],
    },
  ],
  collectionDef: map(4, COLLECTION),
  signatureDef: map(5, { inputs: map(1, TENSOR_INFO), outputs: map(2, TENSOR_INFO), methodName: text(3) }),
  assetFileDef: list(6, ASSET_FILE),
  objectGraphDef: [7, { nodes: list(1, SAVED_OBJECT), concreteFunctions: map(2, SAVED_TRACE) }],
};

export const SAVED_MODEL: Schema = { savedModelSchemaVersion: [1, 'int'], metaGraphs: list(2, META_GRAPH) };

/** A file in protobuf's binary or text format. `what` it should be is for messages. */
export function readMessageFile(folder: Folder, name: string, schema: Schema, what: string): Message {
  folder.checkDownloaded(name);
  const bytes = folder.read(name);
  return prefixErrors(`'${name}'`, () => {
    if (!bytes.length) throw new InvalidArgumentError('it is empty');
    return isBinary(bytes) ? readBinary(bytes, schema, what) : readText(decodeText(bytes), schema);
  });
}
