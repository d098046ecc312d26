// A GraphDef, or another message, in protobuf's binary format.
import { PbfReader } from 'pbf';
import { InvalidArgumentError } from '../../base/errors.js';
import {
  GRAPH_DEF,
  MAX_NESTING,
  wireType,
  type Field,
  type Int64,
  type Message,
  type Schema,
} from '../graph/graph-def.js';
import { store } from './fields.js';

const numbered = new Map<Schema, Map<number, [string, Field]>>();

function fieldsOf(schema: Schema): Map<number, [string, Field]> {
  let fields = numbered.get(schema);
  if (!fields)
    numbered.set(schema, (fields = new Map(Object.entries(schema).map((entry) => [entry[1][0], entry]))));
  return fields;
}

class Reader extends PbfReader {
  /** `what` the bytes should be, for messages. */
  constructor(
    bytes: Uint8Array,
    readonly what: string,
  ) {
    super(bytes);
  }
}

const damaged = (reader: Reader): InvalidArgumentError =>
  new InvalidArgumentError(`it is not ${reader.what}, or it is damaged near byte ${reader.pos}`);

/** Where a value that starts with its length ends. */
function endOfValue(reader: Reader, limit: number): number {
  const end = reader.readVarint() + reader.pos;
  if (end <= limit) return end;
  if (limit < reader.length) throw damaged(reader);
  throw new InvalidArgumentError(
    `it is truncated: it ends after ${limit} bytes, in the middle of a part that needs ${end}. Download or copy it again`,
  );
}

/** The library rounds to a double, so larger values are read again. */
function readInt64(reader: Reader): Int64 {
  const start = reader.pos;
  const value = reader.readVarint(true);
  if (Number.isSafeInteger(value)) return value;
  const groups = reader.buf.subarray(start, reader.pos);
  return BigInt.asIntN(
    64,
    groups.reduceRight((sum, byte) => (sum << 7n) | BigInt(byte & 127), 0n),
  );
}

function readValue(reader: Reader, type: Field[1], limit: number, depth: number): unknown {
  if (type === 'float') return reader.readFloat();
  if (type === 'double') return reader.readDouble();
  if (type === 'bool') return reader.readBoolean();
  if (type === 'int') return readInt64(reader);
  if (type === 'dtype') return reader.readVarint();
  const start = reader.pos;
  const end = endOfValue(reader, limit);
  if (typeof type === 'object') return readMessage(reader, type, end, depth + 1);
  reader.pos = start;
  // A view would keep the whole file alive.
  return type === 'string' ? reader.readString() : new Uint8Array(reader.readBytes());
}

function readMessage(reader: Reader, schema: Schema, end: number, depth: number): Message {
  if (depth > MAX_NESTING) throw damaged(reader);
  const fields = fieldsOf(schema);
  const message: Message = {};
  while (reader.pos < end) {
    const tag = reader.readVarint();
    const [wire, entry] = [tag & 7, fields.get(tag >>> 3)];
    if (tag < 8) throw damaged(reader);
    if (!entry) {
      if (wire === 2) reader.pos = endOfValue(reader, end);
      else reader.skip(tag);
      continue;
    }
    const [name, field] = entry;
    if (wire === wireType(field[1])) store(message, name, field, readValue(reader, field[1], end, depth));
    else if (wire === 2 && field[2]) {
      const items = (message[name] ??= []) as unknown[];
      const packedEnd = endOfValue(reader, end);
      while (reader.pos < packedEnd) items.push(readValue(reader, field[1], end, depth));
    } else throw damaged(reader);
  }
  if (reader.pos !== end) throw damaged(reader);
  return message;
}

export function readBinary(bytes: Uint8Array, schema = GRAPH_DEF, what = 'a GraphDef'): Message {
  const reader = new Reader(bytes, what);
  try {
    return readMessage(reader, schema, bytes.length, 0);
  } catch (error) {
    if (error instanceof InvalidArgumentError) throw error;
    if (reader.pos < bytes.length) throw damaged(reader);
    throw new InvalidArgumentError('it is truncated. Download or copy it again', { cause: error });
  }
}
