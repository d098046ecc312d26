// Kinds of op, told apart by their descriptors and not by their names.
import { engine } from '../../../js/engine/engine.js';
import { OP } from '../../../js/engine/layout.js';
import type { OpSpec } from '../../../js/engine/op-table.js';
import type { Operation } from '../../../js/runtime/operation.js';

// As in OpFlags, in src/op/op.h.
const STATEFUL = 1 << 0;
export const ELEMENTWISE = 1 << 4;
const FEEDABLE = 1 << 7;
const VARIABLE = 1 << 8;

export const hasFlag = ({ pointer }: OpSpec, flag: number): boolean =>
  Boolean(new DataView(engine.HEAPU8.buffer).getUint16(pointer + OP.flags, true) & flag);

export const isStateful = ({ spec }: Operation): boolean => hasFlag(spec, STATEFUL);
export const isPlaceholder = ({ spec }: Operation): boolean => hasFlag(spec, FEEDABLE);
export const isVariable = ({ spec }: Operation): boolean => hasFlag(spec, VARIABLE);
export const isAssignment = ({ spec }: Operation): boolean =>
  Boolean(spec.outputs[0]?.isVariable && spec.inputs[0]?.isVariable);
export const isRandom = (op: Operation): boolean => isStateful(op) && op.spec.attrs.has('seed2');
