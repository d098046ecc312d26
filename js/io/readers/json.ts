// A GraphDef in protobuf's JSON format, as a TF.js model holds it.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { GRAPH_DEF, MAX_NESTING, type Field, type GraphDef, type Message } from '../graph/graph-def.js';
import { fieldNamed, parseScalar, store } from './fields.js';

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
  const message: Message = {};
  for (const [key, given] of Object.entries(json as Message)) {
    const [fieldName, field] = fieldNamed(type, key) ?? [key];
    if (!field) continue;
    const [, fieldType, plural] = field;
    // JSON.stringify writes null for a NaN or an infinity, which must not become the default.
    if (given === null && fieldType !== 'float') continue;
    const items =
      plural === 'map'
        ? Object.entries(given as Message).map(([entryKey, value]) => ({ key: entryKey, value }))
        : plural && Array.isArray(given)
          ? (given as unknown[])
          : [given];
    for (const item of items) store(message, fieldName, field, readValue(key, fieldType, item, depth + 1));
  }
  return message;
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
