// The part of asking for gradients that tapes and graphs share.
import { context } from '../runtime/context.js';
import { convert } from '../runtime/convert.js';
import { NUMBER_RULE } from '../base/advice.js';
import { describe } from '../base/describe.js';
import { op, wrapResult } from '../runtime/dispatch.js';
import { isFloat, partDType, isInteger } from '../base/dtypes.js';
import { engine, takeResults, type Pointer } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import { flattenNest } from '../base/nest.js';
import { watching } from '../runtime/observer.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { withAllPinned } from '../memory/pin.js';

/** What a source gets when no target depends on it. */
export type Unconnected = 'none' | 'zero';

export interface GradientRequest {
  /** The function that was called, for messages. */
  owner: string;
  targets: unknown;
  sources: unknown;
  seeds?: unknown;
  stops?: unknown;
  unconnected?: Unconnected | undefined;
}

export function operandsOf(owner: string, role: string, nest: unknown): Operand[] {
  return flattenNest(nest).map((item) => {
    if (item instanceof Operand) return item;
    throw new InvalidArgumentError(
      `${owner}: ${role} must be tensors or variables, but one is ${describe(item)}`,
    );
  });
}

function seedsFor(owner: string, targets: Operand[], given: unknown, isSingle: boolean): (Tensor | null)[] {
  if (given === undefined) return targets.map(() => null);
  const isListed = Array.isArray(given) && (!isSingle || given[0] instanceof Operand);
  const seeds: unknown[] = isListed ? given : isSingle ? [given] : flattenNest(given);
  if (seeds.length !== targets.length) {
    throw new InvalidArgumentError(
      `${owner}: ${targets.length} target(s) need as many output gradients, not ${seeds.length}`,
    );
  }
  return seeds.map((seed, i) =>
    seed === null ? null : convert(seed as TensorLike, { dtype: targets[i]?.dtype }),
  );
}

function warnOfIntegers(owner: string, role: string, operands: Operand[]): void {
  const found = operands.find(({ dtype }) => !isFloat(partDType(dtype)));
  if (!found) return;
  const advice = isInteger(found.dtype) ? ` ${NUMBER_RULE}.` : '';
  console.warn(
    `${owner}: a ${role} is ${found.dtype}, so its gradient is null: only floats have gradients.${advice}`,
  );
}

/** One gradient for each source, flattened. Without a tape, the current graph is differentiated. */
export function differentiate(tape: Pointer, request: GradientRequest): (Tensor | null)[] {
  const { owner, unconnected = 'none' } = request;
  if (!['none', 'zero'].includes(unconnected)) {
    throw new InvalidArgumentError(
      `${owner}: unconnectedGradients must be 'none' or 'zero', not ${describe(unconnected)}`,
    );
  }
  const targets = operandsOf(owner, 'the targets', request.targets).map((target) => target.asTensor());
  const sources = operandsOf(owner, 'the sources', request.sources);
  const stops = operandsOf(owner, 'stopGradients', request.stops ?? []);
  const seeds = seedsFor(owner, targets, request.seeds, request.targets instanceof Operand);
  warnOfIntegers(owner, 'source', sources);
  if (sources.every(({ dtype }) => isFloat(partDType(dtype)))) warnOfIntegers(owner, 'target', targets);
  context.graph?.noteUse?.([...sources, ...stops]);
  withAllPinned([...targets, ...seeds.map((seed) => seed ?? 0), ...sources, ...stops], (list) => {
    engine.differentiate(
      tape,
      context.graph?.writablePointer ?? 0,
      list,
      targets.length,
      sources.length,
      stops.length,
    );
  });
  return takeResults()
    .map((pointer) => (pointer ? wrapResult(pointer) : null))
    .map((gradient, i) => {
      const source = sources[i] as Operand;
      if (!gradient) return unconnected === 'zero' ? op('ZerosLike', [source]) : null;
      watching.observer?.applied('Gradient', [...targets, source], [gradient]);
      return gradient;
    });
}

/** The full entry puts a function here that gives IndexedSlices where it can. */
export const sparseGradients = { differentiate };
