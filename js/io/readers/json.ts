// A GraphDef in protobuf's JSON format, as a TF.js model holds it.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import {
  GRAPH_DEF,
  MAX_NESTING,
  type Field,
  type GraphDef,
  type Message,
  type Schema,
} from '../graph/graph-def.js';
import { fieldNamed, parseScalar } from './fields.js';

function readValue(name: string, type: Field[1], json: unknown, depth: number): unknown {
  const isObject = typeof json === 'object' && json !== null;
  // Early converters wrote bytes as arrays of numbers.
  if (type === 'bytes' && Array.isArray(json) && json.every(Number.isInteger))
    return Uint8Array.from(json as number[]);
  if (isObject !== (typeof type === 'object') || depth > MAX_NESTING)
    throw new InvalidArgumentError(`the field '${name}' cannot hold ${describe(json)}`);
  if (type === 'string') return String(json);
  if (type === 'bytes') return readBase64(name, String(json));
  if (typeof type === 'string') return parseScalar(type, name, String(json));
  return readMessage(type, json as Message, depth);
}

// This runs once, before the JavaScript engine has optimised it, when iterators and destructuring are slow.
function readMessage(schema: Schema, json: Message, depth: number): Message {
  const message: Message = {};
  for (const key in json) {
    const name = Object.hasOwn(schema, key) ? key : fieldNamed(schema, key)?.[0];
    if (name === undefined) continue;
    const field = schema[name] as Field;
    const given = json[key];
    // JSON.stringify writes null for a NaN or an infinity, which must not become the default.
    if (given === null && field[1] !== 'float') continue;
    if (field[2] === 'map') {
      message[name] = readMap(field[1] as Schema, given as Message, depth + 1);
    } else if (field[2]) {
      const items: unknown[] = Array.isArray(given) ? given : [given];
      if (items.length) message[name] = items.map((item) => readValue(key, field[1], item, depth + 1));
    } else {
      message[name] = readValue(key, field[1], given, depth + 1);
    }
  }
  return message;
}

function readMap(entry: Schema, json: Message, depth: number): Message {
  const type = (entry.value as Field)[1];
  const map: Message = {};
  for (const key in json) {
    const value = json[key] ?? (type === 'string' ? '' : {});
    if (key !== '__proto__') map[key] = readValue('value', type, value, depth + 1);
  }
  return map;
}

function readBase64(name: string, text: string): Uint8Array {
  try {
    const characters = atob(text);
    return new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
  } catch (cause) {
    throw new InvalidArgumentError(`the field '${name}' holds ${describe(text)}, which is not base64`, {
      cause,
    });
  }
}

export const readJson = (json: unknown): GraphDef => readValue('graph', GRAPH_DEF, json, 0) as GraphDef;
