// Which tensor each of the program's variable names stands for: the outermost variable's, as it was last assigned.
import type { Binding } from '../protocol.js';

export interface Holding<T> {
  /** Where the variable was given the tensor. */
  binding: Binding;
  drawing: number;
  tensor: T;
  /** Its declaration has run again since, in a loop or another call. The name stays with the first. */
  isRepeated: boolean;
}

export class Variables<T> {
  /** By name, and then by drawing. */
  readonly #holdings = new Map<string, Map<number, Holding<T>>>();

  names(): string[] {
    return [...this.#holdings.keys()];
  }

  in(drawing: number, name: string): Holding<T> | undefined {
    return this.#holdings.get(name)?.get(drawing);
  }

  /** The best first. Among variables that are equally far out, that is the one in `drawing`. */
  all(name: string, drawing: number): Holding<T>[] {
    const rank = (each: Holding<T>): number => 2 * each.binding.depth + Number(each.drawing !== drawing);
    return [...(this.#holdings.get(name)?.values() ?? [])].sort((a, b) => rank(a) - rank(b));
  }

  /** Gives the binding's name to a tensor, unless another has a better claim. `tensor` is called only if not. */
  bind(binding: Binding, drawing: number, tensor: () => T): boolean {
    const held = this.in(drawing, binding.name);
    if (held?.binding.variable === binding.variable) {
      held.isRepeated ||= binding.isDeclaration && binding.depth > 0;
      if (held.isRepeated) return false;
    } else if (held && held.binding.depth <= binding.depth) {
      return false;
    }
    const holdings = this.#holdings.get(binding.name) ?? new Map<number, Holding<T>>();
    const holding = { binding, drawing, tensor: tensor(), isRepeated: false };
    // A top-level variable exists once, so what it held in another drawing is past.
    for (const [id, other] of holdings) if (!binding.depth && !other.binding.depth) holdings.delete(id);
    this.#holdings.set(binding.name, holdings.set(drawing, holding));
    return true;
  }
}
