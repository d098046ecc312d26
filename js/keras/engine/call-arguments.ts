// From the arguments with which a layer is called to those that its `build` and `call` get.
import { nearest } from '../../base/describe.js';
import { isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, isPlainObject, mapNest, mapValues } from '../../base/nest.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { convert } from '../../runtime/convert.js';
import { Composite } from '../../tensor/composite.js';
import { NDArray } from '../../tensor/ndarray.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { isSymbolic, type Call } from './keras-tensor.js';
import { masksOf, withMaskOf } from './masks.js';

const isElement = (value: unknown): boolean =>
  ['number', 'string', 'boolean', 'bigint'].includes(typeof value);

function firstElement(value: unknown): unknown {
  for (let depth = 0; Array.isArray(value) && depth < 100; depth++) value = value[0];
  return value;
}

/** Nested arrays of elements, which stand for one tensor and not for a list of them. */
export const isLiteral = (value: unknown): boolean =>
  Array.isArray(value) && isElement(firstElement(value)) && !value.some((item) => item instanceof Operand);

/** As `mapNest`, with literals as leaves. */
export function mapInputs(nest: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(nest) && !isLiteral(nest)) return nest.map((item) => mapInputs(item, change));
  if (!isPlainObject(nest)) return change(nest);
  return mapValues(nest, (item) => mapInputs(item, change));
}

export function holdsSymbolic(nest: unknown): boolean {
  let isFound = false;
  mapInputs(nest, (leaf) => (isFound ||= isSymbolic(leaf)));
  return isFound;
}

/** Splits off the trailing keywords. `names` are the layer's `callParameters`. */
export function readCall(given: unknown[], names: readonly string[] | null): Call {
  const args = [...given];
  const last = args.at(-1);
  const first = names?.[0] ?? 'inputs';
  const hasOptions = isPlainObject(last) && (args.length > 1 || (!!names && first in last));
  const options = hasOptions ? { ...(args.pop() as Call['options']) } : {};
  if (!args.length && first in options) {
    args.push(options[first]);
    delete options[first];
  }
  if ((args[0] ?? null) === null)
    throw new InvalidArgumentError('it needs an input: call it as layer(x)', { reason: 'bad-call' });
  if (!names) return { args, options };
  const unknown = Object.keys(options).find((key) => ![...names, 'training', 'mask'].includes(key));
  if (unknown === undefined && args.length <= names.length) return { args, options };
  throw new InvalidArgumentError(
    unknown === undefined ? `${args.length} arguments are too many.` : `there is no parameter '${unknown}'.`,
    {
      reason: 'bad-call',
      suggestions: unknown === undefined ? [] : nearest(unknown, names),
      advice: (spell) => `The parameters are (${names.map(spell).join(', ')}).`,
    },
  );
}

/** With declared names, every argument but the first goes by keyword. */
export function byKeyword({ args, options }: Call, names: readonly string[] | null): Call {
  if (!names) return { args, options: { ...options } };
  const named = Object.fromEntries(args.slice(1).map((arg, i) => [names[i + 1] as string, arg]));
  return { args: args.slice(0, 1), options: { ...named, ...options } };
}

/** A tensor for an array. Plain numbers become `dtype`, and so do floats if `autocast` is on. */
export function asInput(value: unknown, dtype: DType, autocast: boolean): unknown {
  const isArray = value instanceof NDArray || ArrayBuffer.isView(value) || isLiteral(value);
  if (!isArray && !(value instanceof Operand)) return value;
  const hint = typeof firstElement(value) === 'number' && dtype !== 'string' ? dtype : undefined;
  const tensor = convert(value as TensorLike, { hint });
  const isCast = autocast && tensor.dtype !== dtype && isFloat(tensor.dtype) && isFloat(dtype);
  return isCast ? withMaskOf(tensor, castTo(tensor, dtype)) : tensor;
}

/** In a keyword that the layer has not declared, an array of numbers may be a setting, so it stays as it is. */
export function withTensors(
  { args, options }: Call,
  names: readonly string[] | null,
  change: (leaf: unknown) => unknown,
): Call {
  const converted = Object.entries(options).map(([key, value]): [string, unknown] => {
    const isTensor = key === 'mask' || names?.includes(key);
    return [key, mapInputs(value, (leaf) => (isTensor || !isLiteral(leaf) ? change(leaf) : leaf))];
  });
  return {
    args: args.map((arg, i) => mapInputs(!i && isElement(arg) ? convert(arg as TensorLike) : arg, change)),
    options: Object.fromEntries(converted),
  };
}

/** Fills a declared `valueMask` from `value`, and, as Keras does, `mask` only if one argument alone holds tensors. */
export function addMasks({ args, options }: Call, names: readonly string[] | null): void {
  const hasOthers = flattenNest([args.slice(1), options]).some(isTensorLike);
  options.mask ??= hasOthers ? null : masksOf(args[0]);
  names?.forEach((name, i) => {
    if (names.includes(`${name}Mask`)) options[`${name}Mask`] ??= masksOf(i ? options[name] : args[0]);
  });
}

export const isTensorLike = (value: unknown): value is Tensor =>
  value instanceof Operand || value instanceof Composite;

export const shapesOf = (nest: unknown): unknown =>
  mapNest(nest, (leaf) => (isTensorLike(leaf) ? leaf.shape : null));

/** The shape of each positional argument, and then, if keywords hold tensors, an object such as `{ valueShape }`. */
export function buildArguments({ args, options }: Call): unknown[] {
  const named = Object.entries(options)
    .filter(([key, value]) => !/mask$|^training$/i.test(key) && flattenNest(value).some(isTensorLike))
    .map(([key, value]): [string, unknown] => [`${key}Shape`, shapesOf(value)]);
  return [...args.map(shapesOf), ...(named.length ? [Object.fromEntries(named)] : [])];
}
