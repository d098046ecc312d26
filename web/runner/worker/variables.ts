// Which tensor each of the program's variable names stands for: the outermost variable's, as it was last assigned.
import type { Binding } from '../protocol.js';

export interface Holding<T> {
  /** Where the variable was given the tensor. */
  binding: Binding;
  drawing: number;
  tensor: T;
  /** Its declaration has run more than once, in a loop or in several calls. */
  isRepeated: boolean;
}

export class Variables<T> {
  /** By name, and then by drawing. */
  readonly #holdings = new Map<string, Map<number, Holding<T>>>();

  names(): string[] {
    return [...this.#holdings.keys()];
  }

  /** The best first. Among variables that are equally far out, that is the one in `drawing`. */
  all(name: string, drawing: number): Holding<T>[] {
    const rank = (each: Holding<T>): number => 2 * each.binding.depth + Number(each.drawing !== drawing);
    return [...(this.#holdings.get(name)?.values() ?? [])].sort((a, b) => rank(a) - rank(b));
  }

  /**
   * Gives the binding's name to a tensor, unless another variable has a better claim. `tensor` is called only if not,
   * with what the name stood for until now.
   */
  bind<U extends T>(
    binding: Binding,
    drawing: number,
    tensor: (previous: T | undefined, isRepeated: boolean) => U,
  ): Holding<U> | undefined {
    const holdings = this.#holdings.get(binding.name) ?? new Map<number, Holding<T>>();
    const held = holdings.get(drawing);
    const isSame = held?.binding.variable === binding.variable;
    if (held && !isSame && held.binding.depth <= binding.depth) return undefined;
    const isRepeated = isSame && (held.isRepeated || (binding.isDeclaration && binding.depth > 0));
    const holding = { binding, drawing, tensor: tensor(held?.tensor, isRepeated), isRepeated };
    // A top-level variable exists once, so what it held in another drawing is past.
    for (const [id, other] of holdings) if (!binding.depth && !other.binding.depth) holdings.delete(id);
    this.#holdings.set(binding.name, holdings.set(drawing, holding));
    return holding;
  }
}
