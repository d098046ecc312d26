// What version 1's layer functions share: their scopes, their weights and their activation.
import { context } from '../runtime/context.js';
import { describe } from '../base/describe.js';
import { FailedPreconditionError, InvalidArgumentError } from '../base/errors.js';
import type { Tensor } from '../tensor/operand.js';
import { shapeText } from '../base/shape.js';
import { nameScope } from '../ops/graph-control.js';
import { variableScope, type Reuse } from './variable-scope.js';
import { callUser } from '../tensor/ownership.js';

export type Activation = (x: Tensor) => Tensor;

/** Runs `build` in the variable scope and name scope of a layer of this kind. */
export function inLayer(
  kind: string,
  name: string | undefined,
  reuse: Reuse | undefined,
  build: () => Tensor,
): Tensor {
  if (!context.graph) {
    throw new FailedPreconditionError(
      `layers.${kind}: in eager mode each call would make new weights. Call tf.compat.v1.disableV2Behavior() first, or hold the weights in tf.Variable`,
    );
  }
  const scope = variableScope(name ?? (reuse ? kind : null), { defaultName: kind }, (opened) => opened);
  return variableScope(scope, { reuse, auxiliaryNameScope: false }, () =>
    nameScope(scope.originalNameScope, build),
  );
}

export function requireCount(kind: string, parameter: string, value: unknown): void {
  if (Number.isInteger(value) && (value as number) >= 0) return;
  throw new InvalidArgumentError(
    `layers.${kind}: ${parameter} must be a whole number from 0 up, but is ${describe(value)}`,
  );
}

/** The size of the channels' axis, which the weights' shape depends on. */
export function inputDepth(kind: string, x: Tensor, minRank: number, axis = -1): number {
  const depth = x.shape && x.shape.length >= minRank ? x.shape.at(axis) : null;
  if (typeof depth === 'number') return depth;
  throw new InvalidArgumentError(
    `layers.${kind}: the input needs at least ${minRank} axes, and a known number of channels, but has shape ${shapeText(x.shape)}`,
  );
}

export function activate(kind: string, activation: Activation | undefined, x: Tensor): Tensor {
  if (activation === undefined) return x;
  if (typeof activation === 'function') return callUser(activation, x);
  throw new InvalidArgumentError(
    `layers.${kind}: activation must be a function such as tf.nn.relu, but is ${describe(activation)}`,
  );
}
