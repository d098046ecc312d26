// Python's objects as JavaScript sees them. python/tensorscope/guests.py is the other half.
import { OpError } from '../base/errors.js';

/** What Python offers to JavaScript. Arguments and results are in the JSON of codec.ts. */
export interface Interpreter {
  /** Calls an object that Python keeps under this number. */
  call(id: number, args: string): string;
  forget(id: number): void;
}

/** A Python exception on its way through JavaScript. Python raises the original when it gets it back. */
export class PythonFailure extends OpError {
  constructor(
    message: string,
    readonly exception: unknown,
  ) {
    super(message);
  }
}

/** A Python object that JavaScript can only hold and hand back. */
export class PythonObject {
  constructor(readonly className: string) {}

  toString(): string {
    return `a Python ${this.className}`;
  }
}

/** One stand-in for each Python object, for as long as JavaScript holds it. */
export class Guests {
  readonly #standIns = new Map<number, WeakRef<object>>();
  readonly #ids = new WeakMap<object, number>();
  readonly #collected: FinalizationRegistry<number>;

  constructor(forget: (id: number) => void) {
    this.#collected = new FinalizationRegistry((id) => {
      if (this.#standIns.get(id)?.deref() || !this.#standIns.delete(id)) return;
      forget(id);
    });
  }

  standIn(id: number, make: () => object): object {
    let standIn = this.#standIns.get(id)?.deref();
    if (!standIn) {
      standIn = make();
      this.#standIns.set(id, new WeakRef(standIn));
      this.#ids.set(standIn, id);
      this.#collected.register(standIn, id);
    }
    return standIn;
  }

  idOf(value: object): number | undefined {
    return this.#ids.get(value);
  }
}
