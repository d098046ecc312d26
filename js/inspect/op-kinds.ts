// Kinds of op, told apart by their descriptors and not by their names.
import { OP_FLAG } from '../engine/layout.js';
import { opSpec, type OpSpec } from '../engine/op-table.js';
import type { Operation } from '../runtime/operation.js';

const hasFlag = ({ flags }: OpSpec, flag: number): boolean => Boolean(flags & flag);

export const isElementwise = (type: string): boolean => hasFlag(opSpec(type), OP_FLAG.elementwise);
export const makesVariable = (spec: OpSpec): boolean => hasFlag(spec, OP_FLAG.variable);
export const makesConstant = (spec: OpSpec): boolean =>
  !spec.inputs.length && spec.outputs.length > 0 && !hasFlag(spec, OP_FLAG.stateful | OP_FLAG.feedable);

export const isPlaceholder = (op: Operation): boolean => hasFlag(op.spec, OP_FLAG.feedable);
export const isVariable = (op: Operation): boolean => makesVariable(op.spec);
export const isConstant = (op: Operation): boolean => makesConstant(op.spec) && !op.unsupported;

/** A variable's node, or the identity that hands the variable on (`w/read`). Neither computes anything in a run. */
export const standsForVariable = (op: Operation): boolean =>
  isVariable(op) ||
  (hasFlag(op.spec, OP_FLAG.identity) &&
    !op.controlInputs.length &&
    op.inputs.some(({ op }) => isVariable(op)));

/** Running it again would give another value: it draws, assigns, or calls a function that does. */
export const isUnrepeatable = (op: Operation): boolean =>
  hasFlag(op.spec, OP_FLAG.stateful) && !hasFlag(op.spec, OP_FLAG.variable | OP_FLAG.view);
