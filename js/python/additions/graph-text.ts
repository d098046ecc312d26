// Nodes in protobuf's text format, as TensorFlow prints an op or a GraphDef.
import { arrayTypeOf, type DType } from '../../base/dtypes.js';
import { UnimplementedError } from '../../base/errors.js';
import { encodeText } from '../../engine/stage.js';
import { shortestFloat32 } from '../../io/common/float-digits.js';
import { dtypeOf, shapeOf, writeAttrValue } from '../../io/graph/attr-values.js';
import { Exporter } from '../../io/graph/export-graph.js';
import { GRAPH_DEF, type AttrValues, type Field, type GraphDef } from '../../io/graph/graph-def.js';
import type { Message, NodeDef, Schema, TensorProto } from '../../io/graph/graph-def.js';
import type { Operation } from '../../runtime/operation.js';
import { toLatin1 } from './latin1.js';

const ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't', '"': '"', "'": "'", '\\': '\\' };

function quoted(bytes: Uint8Array): string {
  const escape = (raw: string): string =>
    `\\${ESCAPES[raw] ?? raw.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `"${toLatin1(bytes).replace(/[^ -~]|["'\\]/g, escape)}"`;
}

const floatText = (value: number): string =>
  (Object.is(value, -0) ? '-0' : String(value))
    .replace('Infinity', 'inf')
    .toLowerCase()
    .replace(/^-?\d+$/, '$&.0');

const PROTO_DTYPES: Partial<Record<DType, string>> = { float16: 'half', float32: 'float', float64: 'double' };

function dtypeText(code: number): string {
  const dtype = dtypeOf(code);
  return `DT_${(PROTO_DTYPES[dtype] ?? dtype).toUpperCase()}${code > 100 ? '_REF' : ''}`;
}

function scalarText(type: Field[1], value: unknown): string {
  if (type === 'string' || type === 'bytes')
    return quoted(type === 'string' ? encodeText(value as string) : (value as Uint8Array));
  if (type === 'float' || type === 'double')
    return floatText(type === 'float' && value !== 0 ? shortestFloat32(value as number) : (value as number));
  return type === 'dtype' ? dtypeText(value as number) : String(value);
}

function itemsOf(given: unknown, plural: Field[2]): unknown[] {
  if (given === undefined) return [];
  if (plural !== 'map') return plural ? (given as unknown[]) : [given];
  const entries = given as Message;
  return Object.keys(entries)
    .sort()
    .map((key) => ({ key, value: entries[key] }));
}

function textOf(message: object, schema: Schema, indent = ''): string {
  const fields = Object.entries(schema).sort(([, a], [, b]) => a[0] - b[0]);
  const lines = fields.flatMap(([key, [, type, plural]]) => {
    const name = indent + key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    return itemsOf((message as Message)[key], plural).map((item) =>
      typeof type === 'string'
        ? `${name}: ${scalarText(type, item)}\n`
        : `${name} {\n${textOf(item as object, type, `${indent}  `)}${indent}}\n`,
    );
  });
  return lines.join('');
}

const VALUE_LISTS: Partial<Record<DType, string>> = {
  bool: 'boolVal',
  float32: 'floatVal',
  float64: 'doubleVal',
  int32: 'intVal',
  int64: 'int64Val',
};

/** TensorFlow spells out a tensor of one element, and packs any other. */
function spelledOut({ tensorContent, ...tensor }: TensorProto): TensorProto {
  const dtype = dtypeOf(tensor.dtype);
  const list = VALUE_LISTS[dtype];
  if (!tensorContent || !list || shapeOf(tensor.tensorShape)?.some((size) => size !== 1))
    return { ...tensor, ...(tensorContent?.length && { tensorContent }) };
  const [value] = new (arrayTypeOf(dtype))(tensorContent.slice().buffer);
  return { ...tensor, [list]: [dtype === 'bool' ? !!value : value] };
}

const EMPTY = { s: new Uint8Array() };

/** About threads and machines, so the engine's ops lack them. */
const UNUSED_ATTRS: Record<string, AttrValues> = {
  Assign: { use_locking: { b: true } },
  AssignAdd: { use_locking: { b: false } },
  AssignSub: { use_locking: { b: false } },
  VariableV2: { container: EMPTY, shared_name: EMPTY },
};

/** Unlike a file, a printout lists the attributes that are at their defaults, and the ops that call Python. */
class Printer extends Exporter {
  protected override describe(op: Operation): NodeDef {
    try {
      return super.describe(op);
    } catch (error) {
      if (error instanceof UnimplementedError) return { name: op.name, op: op.type };
      throw error;
    }
  }

  protected override withAttrs(op: Operation): NodeDef {
    const def = super.withAttrs(op);
    const attr: AttrValues = { ...UNUSED_ATTRS[op.type], ...def.attr };
    for (const [key, { kind }] of op.spec.attrs)
      if (!/^(_|grad_)/.test(key)) attr[key] ??= writeAttrValue(op.getAttr(key), kind);
    const variable = op.inputs[0]?.op;
    // An op that reads or changes a variable in place must run where the variable is.
    if (variable?.type === 'VariableV2') attr._class = { list: { s: [encodeText(`loc:@${variable.name}`)] } };
    return { ...def, attr };
  }
}

const NODE = GRAPH_DEF.node?.[1] as Schema;

function printed(op: Operation): NodeDef {
  const def = new Printer().node(op, (tensor) => tensor.name.replace(/:0$/, ''));
  const tensor = def.attr?.value?.tensor;
  return tensor ? { ...def, attr: { ...def.attr, value: { tensor: spelledOut(tensor) } } } : def;
}

/** For python/tensorscope/v1/graph_defs.py. */
export const graphText = {
  ofOp: (op: Operation, device?: string): string =>
    textOf({ ...printed(op), device: device ?? undefined }, NODE),
  ofNode: (def: NodeDef): string => textOf(def, NODE),
  ofGraph: (def: GraphDef): string => textOf(def, GRAPH_DEF),
};
