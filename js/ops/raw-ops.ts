import { api } from '../runtime/api.js';
import { context } from '../runtime/context.js';
import { opAll } from '../runtime/dispatch.js';
import { isDType } from '../base/dtypes.js';
import { u32 } from '../engine/engine.js';
import { FailedPreconditionError } from '../base/errors.js';
import { OP } from '../engine/layout.js';
import { withFields } from '../base/nest.js';
import { opSpec, opTypes } from '../engine/op-table.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { readAttr } from '../tensor/attrs.js';
import type { Operation } from '../runtime/operation.js';
import { withAllPinned } from '../memory/pin.js';

/** Gives the op's one output, an array of its outputs or, if it has none, its node. */
export type RawOp = (parameters?: Record<string, unknown>) => Tensor | Tensor[] | Operation | null;

const camelCase = (name: string): string => name.replace(/_(.)/g, (_, next: string) => next.toUpperCase());

function rawOp(type: string): RawOp {
  const { inputs, outputs, attrs, pointer } = opSpec(type);
  const settable = [...attrs].filter(([, attr]) => !attr.isDerived);
  const words = [
    ...inputs.map(({ name }) => name),
    ...settable.map(([name, { fallback }]) => (fallback === undefined ? name : `${name}?`)),
  ];
  const signature = `${type}(${camelCase([...words, 'name?'].join(', '))})`;
  const run = api(signature, (...args: unknown[]) => {
    if (!context.graph && outputs.some(({ dtype }) => dtype && !isDType(dtype)))
      throw new FailedPreconditionError(`${type}: this op exists only in graphs. Use it inside tf.function`);
    const values = Object.fromEntries(settable.map(([name], i) => [name, args[inputs.length + i]]));
    // A node's name cannot start with an underscore, as some types do.
    const name = (args[words.length] as string | undefined) ?? type.replace(/^_/, '');
    const tensorAttrs = Object.values(values).filter((value) => value instanceof Operand);
    const results = withAllPinned(tensorAttrs, () => opAll(type, args as TensorLike[], values, name));
    if (!outputs.length) return context.graph?.lastOperation ?? null;
    if (outputs.some(({ isList }) => isList)) return results;
    return outputs.length > 1
      ? withFields(results, ...outputs.map(({ name }) => camelCase(name)))
      : results[0];
  });
  // For the reference's table of ops and the test that walks it: no part of the public API.
  const gradient = u32(pointer + OP.gradient);
  const isNone = gradient === u32(opSpec('StopGradient').pointer + OP.gradient);
  const defaultOf = (name: string): unknown => {
    const fallback = attrs.get(name)?.fallback;
    return fallback && readAttr(fallback);
  };
  const descriptor = {
    inputs,
    outputs,
    attrs,
    defaultOf,
    gradient: isNone ? 'none' : gradient ? 'defined' : 'missing',
  };
  return Object.assign(run as RawOp, { descriptor });
}

/**
 * Every op of the engine, under its TensorFlow name. Inputs and attributes go by keyword, in camel case.
 * @example
 * tf.rawOps.MatMul({ a: [[1, 2]], b: [[3, 4]], transposeB: true });
 */
export const rawOps: Readonly<Record<string, RawOp>> = {};

// Signatures are parsed on first use, to keep the import quick.
for (const type of opTypes()) {
  if (/^_(?!Fused)/.test(type)) continue; // only plans use it
  let made: RawOp | undefined;
  Object.defineProperty(rawOps, type, { enumerable: true, get: () => (made ??= rawOp(type)) });
}

// In the core entry, calling an op that is left out says where to find it. `in` still tells which ops there are.
if (IS_CORE_ENTRY) {
  const get = (base: object, key: string | symbol): unknown =>
    typeof key === 'string' && /^[A-Z]/.test(key) ? () => opSpec(key) : Reflect.get(base, key);
  Object.setPrototypeOf(rawOps, new Proxy({}, { get }));
}
