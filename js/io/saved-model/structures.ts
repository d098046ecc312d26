// The arguments and results of saved functions: Python's values, with a TensorSpec for each tensor.
import { dtypeCode } from '../../base/dtypes.js';
import { UnimplementedError } from '../../base/errors.js';
import { describe } from '../../base/describe.js';
import { isPlainObject, mapValues } from '../../base/nest.js';
import { Spec } from '../../control/tensor-spec.js';
import { Operand } from '../../tensor/operand.js';
import { dtypeOf, shapeOf, shapeProto } from '../graph/attr-values.js';
import type { StructuredValue } from '../meta-graph/messages.js';

/** Stands for a kind of value that is not read, such as a ragged tensor's spec. Nothing is equal to it. */
export const UNKNOWN = Symbol('a value of another kind');

export function decodeStructure(value: StructuredValue = { noneValue: {} }): unknown {
  const { tensorSpecValue: spec, int64Value, dictValue, namedTupleValue } = value;
  const items = value.listValue ?? value.tupleValue;
  if (spec) return new Spec(shapeOf(spec.shape), dtypeOf(spec.dtype), spec.name ?? null);
  if (items) return (items.values ?? []).map((item) => decodeStructure(item));
  if (int64Value !== undefined) return Number((BigInt(int64Value) >> 1n) ^ -(BigInt(int64Value) & 1n));
  // Tensors are passed in the order of a dictionary's sorted keys, and of a named tuple's fields.
  const fields = dictValue
    ? Object.entries(dictValue.fields ?? {}).sort(([a], [b]) => (a < b ? -1 : 1))
    : namedTupleValue?.values?.map(({ key = '', value: item }) => [key, item] as const);
  if (fields) return new Map(fields.map(([key, item]) => [key, decodeStructure(item)]));
  return value.noneValue ? null : (value.float64Value ?? value.stringValue ?? value.boolValue ?? UNKNOWN);
}

/** In the order in which the function takes or gives them. */
export function leavesOf(structure: unknown): unknown[] {
  if (structure instanceof Map) return [...structure.values()].flatMap(leavesOf);
  if (isPlainObject(structure))
    return Object.keys(structure)
      .sort()
      .flatMap((key) => leavesOf(structure[key]));
  return Array.isArray(structure) ? structure.flatMap(leavesOf) : [structure];
}

export const specsOf = (structure: unknown): Spec[] =>
  leavesOf(structure).filter((leaf) => leaf instanceof Spec);

/** The structure as users see it, with the next of `tensors` for each spec. */
export function filled(structure: unknown, tensors: unknown[]): unknown {
  if (structure instanceof Map)
    return Object.fromEntries([...structure].map(([key, item]) => [key as string, filled(item, tensors)]));
  if (Array.isArray(structure)) return structure.map((item) => filled(item, tensors));
  return structure instanceof Spec ? tensors.shift() : structure;
}

export const tupleOf = (values: StructuredValue[]): StructuredValue => ({ tupleValue: { values } });

export function encodeStructure(value: unknown): StructuredValue {
  if (value instanceof Spec || value instanceof Operand) {
    const name = value instanceof Spec ? (value.name ?? undefined) : undefined;
    return { tensorSpecValue: { name, shape: shapeProto(value.shape), dtype: dtypeCode(value.dtype) } };
  }
  if (Array.isArray(value)) return { listValue: { values: value.map(encodeStructure) } };
  if (isPlainObject(value))
    return {
      dictValue: {
        fields: mapValues(value, encodeStructure),
      },
    };
  if (value === null || value === undefined) return { noneValue: {} };
  if (typeof value === 'boolean') return { boolValue: value };
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value !== 'number')
    throw new UnimplementedError(`a saved function cannot take or give ${describe(value)}`);
  return Number.isSafeInteger(2 * value + 1) && Number.isInteger(value)
    ? { int64Value: value < 0 ? -2 * value - 1 : 2 * value }
    : { float64Value: value };
}
