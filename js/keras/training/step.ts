// One step of training, testing or predicting, as a traced function of a batch's tensors.
import { mapNest } from '../../base/nest.js';
import type { PartialShape, Shape } from '../../base/shape.js';
import { tracedFunction, type TracedFunction } from '../../control/function.js';
import { Spec } from '../../control/tensor-spec.js';
import { Tensor } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import type { Batch } from './arrays.js';

/** Shapes beyond this many share a trace whose differing sizes are unknown. */
const EXACT_TRACES = 3;

type Traced = TracedFunction<unknown[], unknown>;

/** The traces for batches of one form, and with the same dtypes and ranks. */
interface Family {
  exact: Traced;
  shapes: Shape[][];
  general?: { specs: Spec[]; run: Traced };
}

const areEqual = (a: Shape, b: PartialShape): boolean => a.every((size, axis) => size === b?.[axis]);

/** The nest that `form` describes. */
export function filled(form: unknown, tensors: readonly unknown[]): unknown {
  let next = 0;
  return mapNest(form, (isPresent) => (isPresent ? tensors[next++] : null));
}

export class Step {
  readonly #families = new Map<string, Family>();
  /** Batches of arrays share their form, so most steps need no key. */
  #latest: { form: unknown; family: Family } | undefined;

  /** `body` gets `[x, y, sampleWeight]`, without what is absent at the end, and any `extra` tensors. */
  constructor(
    readonly name: string,
    readonly body: (parts: unknown[], ...extra: Tensor[]) => unknown,
  ) {}

  run({ form, tensors }: Batch, extra: Tensor[], isEager: boolean): unknown {
    if (isEager) return withTemporaries(() => this.body(filled(form, tensors) as unknown[], ...extra));
    const args = extra.length ? [...tensors, ...extra] : tensors;
    const family =
      this.#latest?.form === form
        ? (this.#latest as { family: Family }).family
        : this.#familyOf(form, tensors.length, args);
    return this.#traceFor(family, form, tensors.length, args)(...args);
  }

  dispose(): void {
    for (const { exact, general } of this.#families.values())
      for (const traced of [exact, general?.run]) traced?.dispose();
    this.#families.clear();
    this.#latest = undefined;
  }

  #traced(form: unknown, count: number, specs?: Spec[]): Traced {
    const run = (...args: unknown[]): unknown =>
      this.body(filled(form, args) as unknown[], ...(args.slice(count) as Tensor[]));
    return tracedFunction(Object.defineProperty(run, 'name', { value: this.name }), specs);
  }

  #familyOf(form: unknown, count: number, args: Batch['tensors']): Family {
    const key = JSON.stringify([
      form,
      args.map((arg) => (arg instanceof Tensor ? [arg.dtype, arg.ndim] : null)),
    ]);
    const family = this.#families.get(key) ?? { exact: this.#traced(form, count), shapes: [] };
    this.#families.set(key, family);
    this.#latest = { form, family };
    return family;
  }

  #traceFor(family: Family, form: unknown, count: number, args: Batch['tensors']): Traced {
    if (!args.every((arg) => arg instanceof Tensor)) return family.exact;
    const isKnown = family.shapes.some((shapes) =>
      shapes.every((shape, i) => areEqual(shape, args[i]?.shape ?? null)),
    );
    if (isKnown) return family.exact;
    if (family.shapes.length < EXACT_TRACES) {
      family.shapes.push(args.map(({ shape }) => shape as Shape));
      return family.exact;
    }
    const { general, shapes } = family;
    if (general?.specs.every((spec, i) => spec.isCompatibleWith(args[i] as Tensor))) return general.run;
    const seen = [...shapes, ...(general ? [general.specs.map(({ shape }) => shape)] : [])];
    const specs = args.map(({ shape, dtype }, i) => {
      const sizes = (shape as Shape).map((size, axis) =>
        seen.every((other) => other[i]?.[axis] === size) ? size : null,
      );
      return new Spec(sizes, dtype, null);
    });
    general?.run.dispose();
    family.general = { specs, run: this.#traced(form, count, specs) };
    return family.general.run;
  }
}
