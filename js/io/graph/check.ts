// A program may have edited a GraphDef, and all that takes one trusts its types.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { isBytes } from '../../base/realms.js';
import {
  GRAPH_DEF,
  MAX_NESTING,
  type Field,
  type GraphDef,
  type ScalarType,
  type Schema,
} from './graph-def.js';

const HAS_KIND: Record<ScalarType | 'array' | 'object', (value: unknown) => boolean> = {
  array: Array.isArray,
  object: isPlainObject,
  bytes: isBytes,
  string: (value) => typeof value === 'string',
  bool: (value) => typeof value === 'boolean',
  float: (value) => typeof value === 'number',
  double: (value) => typeof value === 'number',
  int: (value) => Number.isInteger(value) || typeof value === 'bigint',
  dtype: Number.isInteger,
};

function check(name: string, value: unknown, [, type, plural]: Field, depth = 0): void {
  const kind = plural === 'list' ? 'array' : typeof type === 'object' ? 'object' : type;
  const fits = HAS_KIND[kind](value) && (kind !== 'object' || depth < MAX_NESTING);
  if (!fits) throw new InvalidArgumentError(`'${name}' must be of type ${kind}, not ${describe(value)}`);
  if (kind !== 'array' && kind !== 'object') return;
  for (const [key, item] of Object.entries(value as object)) {
    if (plural) check(name, item, plural === 'map' ? ((type as Schema).value as Field) : [0, type], depth);
    else if (item !== undefined && Object.hasOwn(type as Schema, key))
      check(key, item, (type as Schema)[key] as Field, depth + 1);
  }
}

export function checkNames(parameter: string, names: unknown): void {
  check(parameter, names, [0, 'string', 'list']);
}

export function asGraphDef(value: unknown): GraphDef {
  if (!isPlainObject(value) || !(value.node ?? value.versions)) {
    throw new InvalidArgumentError(
      `${describe(value)} is not a GraphDef. Get one from graph.asGraphDef() or await tf.io.readGraphDef(file)`,
    );
  }
  check('', value, [0, GRAPH_DEF]);
  return value;
}
