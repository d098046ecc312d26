import { isDType } from '../base/dtypes.js';
import { checked, engine, u32, type Pointer } from '../engine/engine.js';
import { TENSOR } from '../engine/layout.js';
import { bytesAt, dtypeAt } from '../engine/transfer.js';
import { withPinned } from '../memory/pin.js';
import { Borrowed } from '../runtime/host.js';
import type { Operand } from '../tensor/operand.js';
import { hooks } from '../engine/hooks.js';

export const holdsNaN = (tensor: Pointer): boolean => Boolean(hooks._holds_nan(tensor));

/** A handle, or a variable before its initializer, has no elements to show. */
export const hasElements = (tensor: Pointer): boolean =>
  Boolean(u32(tensor + TENSOR.data)) && isDType(dtypeAt(tensor));

/** A value as it is now. It copies nothing, yet outlives `dispose` and later assignments. It can be fed. */
export class Held extends Borrowed {
  static at(tensor: Pointer): Held {
    return new Held(checked(engine.viewTensor(tensor)));
  }

  static of(operand: Operand): Held {
    return withPinned(operand, (tensor) => Held.at(tensor));
  }

  /** A variable that starts with the tensor's value. */
  static variableLike(tensor: Pointer): Held {
    return new Held(checked(engine.makeVariable(tensor)));
  }

  get bytes(): number {
    return hasElements(this.pointer) ? bytesAt(this.pointer) : 0;
  }

  release(): void {
    engine.release(this.pointer);
  }
}
