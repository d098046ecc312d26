// TensorFlow's graph messages as plain objects, and the table that the readers and the writer share.

/** A 64-bit integer: a BigInt only where a number would not be exact. */
export type Int64 = number | bigint;

export interface TensorShapeProto {
  /** A size of -1 is unknown. */
  dim?: { size?: Int64 }[];
  unknownRank?: boolean;
}

/** The elements are in `tensorContent`, or else in the dtype's list, whose last value repeats. */
export interface TensorProto {
  /** TensorFlow's DataType number. */
  dtype?: number;
  tensorShape?: TensorShapeProto;
  tensorContent?: Uint8Array;
  /** @internal A TF.js model's float32 weights in float16, which are widened only inside the engine, to save two copies. */
  halfContent?: Uint8Array;
  floatVal?: number[];
  doubleVal?: number[];
  intVal?: number[];
  stringVal?: Uint8Array[];
  int64Val?: Int64[];
  boolVal?: boolean[];
  halfVal?: number[];
  uint32Val?: number[];
  uint64Val?: Int64[];
}

interface AttrItem {
  s: Uint8Array;
  i: Int64;
  f: number;
  b: boolean;
  /** TensorFlow's DataType number. */
  type: number;
  shape: TensorShapeProto;
  tensor: TensorProto;
  func: { name?: string; attr?: AttrValues };
}

export type AttrValue = Partial<AttrItem> & { list?: { [K in keyof AttrItem]?: AttrItem[K][] } };
export type AttrValues = Record<string, AttrValue>;

export interface NodeDef {
  name: string;
  op: string;
  /** `node`, `node:1`, or `^node` for an op that must run first. */
  input?: string[];
  device?: string;
  attr?: AttrValues;
}

export interface ArgDef {
  name: string;
  type?: number;
}

export interface FunctionDef {
  signature?: {
    name?: string;
    inputArg?: ArgDef[];
    outputArg?: ArgDef[];
    isStateful?: boolean;
    controlOutput?: string[];
  };
  nodeDef?: NodeDef[];
  ret?: Record<string, string>;
  controlRet?: Record<string, string>;
  attr?: AttrValues;
}

/** A graph as TensorFlow saves it, with the field names in camelCase. */
export interface GraphDef {
  node?: NodeDef[];
  library?: { function?: FunctionDef[] };
  versions?: { producer?: number; minConsumer?: number };
}

/** The DataType number of a variable's handle. */
export const RESOURCE = 20;

/** Real graphs' messages nest about ten deep. */
export const MAX_NESTING = 100;

export type Message = Record<string, unknown>;
export type Schema = Readonly<Record<string, Field>>;
export type ScalarType = 'string' | 'bytes' | 'int' | 'bool' | 'float' | 'double' | 'dtype';
/** A map is stored as a list of entries, so its type is theirs. */
export type Field = readonly [number: number, type: ScalarType | Schema, plural?: 'list' | 'map'];

export const list = (number: number, type: Field[1]): Field => [number, type, 'list'];
export const map = (number: number, type: Field[1]): Field => [
  number,
  { key: [1, 'string'], value: [2, type] },
  'map',
];

export const SHAPE: Schema = { dim: list(2, { size: [1, 'int'] }), unknownRank: [3, 'bool'] };

export const TENSOR: Schema = {
  dtype: [1, 'dtype'],
  tensorShape: [2, SHAPE],
  tensorContent: [4, 'bytes'],
  floatVal: list(5, 'float'),
  doubleVal: list(6, 'double'),
  intVal: list(7, 'int'),
  stringVal: list(8, 'bytes'),
  scomplexVal: list(9, 'float'),
  int64Val: list(10, 'int'),
  boolVal: list(11, 'bool'),
  dcomplexVal: list(12, 'double'),
  halfVal: list(13, 'int'),
  variantVal: list(15, 'bytes'),
  uint32Val: list(16, 'int'),
  uint64Val: list(17, 'int'),
  float8Val: [18, 'bytes'],
};

const ATTR: Record<string, Field> = {
  s: [2, 'bytes'],
  i: [3, 'int'],
  f: [4, 'float'],
  b: [5, 'bool'],
  type: [6, 'dtype'],
  shape: [7, SHAPE],
  tensor: [8, TENSOR],
};
const FUNC: Schema = { name: [1, 'string'], attr: map(2, ATTR) };
const ATTR_LIST = Object.entries(ATTR).map(([name, [number, type]]) => [name, list(number, type)] as const);
Object.assign(ATTR, {
  list: [1, { ...Object.fromEntries(ATTR_LIST), func: list(9, FUNC) }],
  placeholder: [9, 'string'],
  func: [10, FUNC],
});

const NODE: Schema = {
  name: [1, 'string'],
  op: [2, 'string'],
  input: list(3, 'string'),
  device: [4, 'string'],
  attr: map(5, ATTR),
};

const ARG: Schema = { name: [1, 'string'], type: [3, 'dtype'], typeAttr: [4, 'string'] };

const SIGNATURE: Schema = {
  name: [1, 'string'],
  inputArg: list(2, ARG),
  outputArg: list(3, ARG),
  attr: list(4, { name: [1, 'string'], type: [2, 'string'] }),
  isStateful: [17, 'bool'],
  controlOutput: list(20, 'string'),
};

const FUNCTION: Schema = {
  signature: [1, SIGNATURE],
  nodeDef: list(3, NODE),
  ret: map(4, 'string'),
  attr: map(5, ATTR),
  controlRet: map(6, 'string'),
};

export const GRAPH_DEF: Schema = {
  node: list(1, NODE),
  library: [2, { function: list(1, FUNCTION) }],
  versions: [4, { producer: [1, 'int'], minConsumer: [2, 'int'] }],
};

/** How the binary format stores a value: 0 is a varint, 1 is eight bytes, 2 has a length, 5 is four bytes. */
export const wireType = (type: Field[1]): number =>
  type === 'float'
    ? 5
    : type === 'double'
      ? 1
      : type === 'int' || type === 'bool' || type === 'dtype'
        ? 0
        : 2;
