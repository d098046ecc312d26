// Where elements come from: values in memory, a range, a generator, or other datasets side by side.
import { prefixErrors } from '../base/blame.js';
import { describe } from '../base/describe.js';
import { asDType, type DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { flattenNest, isPlainObject, mapNest, mapValues } from '../base/nest.js';
import { areCompatible, asPartialShape, shapeText } from '../base/shape.js';
import type { Spec } from '../control/tensor-spec.js';
import { partsLike } from '../control/structure.js';
import { Composite } from '../tensor/composite.js';
import type { Tensor } from '../tensor/operand.js';
import { callUser } from '../tensor/ownership.js';
import { DenseLayout, layoutOf, takeApart, type Layout } from './layouts.js';
import {
  capturesOf,
  countArgument,
  tensorArgument,
  type Argument,
  type Count,
  type Element,
  type Elements,
  type Pipeline,
} from './pipeline.js';
import { arrayOf, int64s, refuseElement, store, type Stored } from './stored.js';
import { datasets, layoutsOf, mapLayouts, spansOf } from './structure.js';

/** The shape and kind of plain values that make one tensor, such as `2,3,number`. */
function plainForm(value: unknown): string | undefined {
  if (!Array.isArray(value))
    return typeof value === 'object' ? undefined : (typeof value).replace('bigint', 'number');
  const form = value.length ? plainForm(value[0]) : '';
  return form !== undefined && value.every((item) => plainForm(item) === form)
    ? `${value.length},${form}`
    : undefined;
}

/** An array stands for a list and for a tuple. It is a tensor if it can be one, and holds only plain values. */
export function valueArguments(
  value: unknown,
  numberDType?: DType,
): { structure: unknown; parts: Argument<Stored>[] } {
  const parts: Argument<Stored>[] = [];
  const visit = (item: unknown): unknown => {
    if (Array.isArray(item) && !plainForm(item)) return item.map(visit);
    if (isPlainObject(item)) return mapValues(item, visit);
    if (item instanceof Composite) {
      const [layout, components] = takeApart(item as unknown as Tensor);
      parts.push(...components.map(tensorArgument));
      return layout;
    }
    const takesDType = Number.isInteger(item) && numberDType && /int|float/.test(numberDType);
    const part = tensorArgument(takesDType ? arrayOf(store(item, numberDType)) : item);
    parts.push(part);
    return new DenseLayout(part.shape, part.dtype);
  };
  return { structure: visit(value), parts };
}

export function fromTensors(value: unknown): Pipeline {
  const { structure, parts } = prefixErrors('fromTensors', () => valueArguments(value));
  const open: Pipeline['open'] = (pass) => [parts.map((part) => part.in(pass))].values();
  return { kind: '_TensorDataset', structure, size: 1, captures: capturesOf(...parts), open };
}

const unequalRows = (a: unknown, b: unknown): string =>
  `Dimensions ${String(a)} and ${String(b)} are not compatible: every tensor must have as many rows. For rows of different lengths, use tf.ragged.constant`;

/** Cuts each element into its rows. */
export function* rowsOf(structure: unknown, elements: Iterable<Element>): Elements {
  const layouts = layoutsOf('unbatch', structure);
  const spans = spansOf(structure);
  for (const whole of elements) {
    const leaves = layouts.map((layout, i) => layout.rows(whole.slice(...(spans[i] ?? [])) as Stored[]));
    const count = leaves[0]?.count ?? 0;
    for (const leaf of leaves) if (leaf.count !== count) refuseElement(unequalRows(count, leaf.count));
    for (let row = 0; row < count; row++) {
      const element: Stored[] = [];
      for (const leaf of leaves) leaf.take(row, element);
      yield element;
    }
  }
}

export const fromTensorSlices = (value: unknown): Pipeline =>
  prefixErrors('fromTensorSlices', () => {
    const { structure: whole, parts } = valueArguments(value);
    if (!parts.length) throw new InvalidArgumentError('there must be at least one tensor');
    const structure = mapLayouts('fromTensorSlices', whole, (layout) => layout.unbatched());
    const counts = layoutsOf('fromTensorSlices', whole).flatMap(({ shape }) => shape?.[0] ?? []);
    const [size = NaN, other] = new Set(counts);
    if (other !== undefined) throw new InvalidArgumentError(unequalRows(size, other));
    const open: Pipeline['open'] = (pass) => rowsOf(whole, [parts.map((part) => part.in(pass))]);
    return { kind: '_TensorSliceDataset', structure, size, captures: capturesOf(...parts), open };
  });

/** With no `stop` it never ends. */
export function range(start: Count, stop: Count | null, step: Count, dtype: DType = 'int64'): Pipeline {
  const first = countArgument('range: start', start);
  const limit = stop === null ? null : countArgument('range: stop', stop);
  const stride = countArgument('range: step', step);
  const sizeOf = (from: number, to: number, by: number): number =>
    by === 0 ? refuseElement('range: step must not be 0') : Math.max(Math.ceil((to - from) / by), 0);
  return {
    kind: '_RangeDataset',
    structure: new DenseLayout([], dtype),
    size: limit ? sizeOf(first.known, limit.known, stride.known) : Infinity,
    captures: capturesOf(first, stride, limit ?? first),
    *open(pass) {
      const [from, by] = [first.in(pass), stride.in(pass)];
      const size = limit ? sizeOf(from, limit.in(pass), by) : Infinity;
      for (let i = 0; i < size; i++)
        yield [dtype === 'int64' ? int64s([from + i * by], []) : store(from + i * by, dtype)];
    },
  };
}

export function pipelineOf(owner: string, dataset: unknown): Pipeline {
  const pipeline = datasets.unwrap(dataset);
  if (pipeline) return pipeline;
  throw new InvalidArgumentError(`${owner}: ${describe(dataset)} is not a Dataset`, { reason: 'wrong-type' });
}

export function zip(nest: unknown): Pipeline {
  const inputs = flattenNest(nest).map((leaf) => pipelineOf('zip', leaf));
  if (!inputs.length) throw new InvalidArgumentError('zip: there must be at least one dataset');
  function* together(sources: Elements[]): Elements {
    for (;;) {
      const element: Element = [];
      for (const source of sources) {
        const next = source.next();
        if (next.done) return;
        element.push(...next.value);
      }
      yield element;
    }
  }
  return {
    kind: '_ZipDataset',
    structure: mapNest(nest, (leaf) => pipelineOf('zip', leaf).structure),
    size: Math.min(...inputs.map(({ size }) => size)),
    captures: capturesOf(...inputs),
    open: (pass) => together(inputs.map((input) => input.open(pass))),
  };
}

/** The structure that nested dtypes and, if they are given, shapes describe. */
export function structureOfTypes(owner: string, types: unknown, shapes: unknown): unknown {
  const sizes = shapes
    ? partsLike(types, shapes, `${owner}: outputShapes must nest as outputTypes does`)
    : [];
  return mapNest(types, (dtype) => new DenseLayout(asPartialShape(sizes.shift()), asDType(dtype)));
}

function storeYielded(value: unknown, layout: Layout): Stored[] {
  const parts = value instanceof Composite ? value.components() : [value];
  const specs = layout.parts;
  if (parts.length !== specs.length)
    refuseElement(`it yielded ${describe(value)} for ${(layout.spec as Spec).toString()}`);
  return specs.map(({ dtype, shape }, i) => {
    const stored = store(parts[i], dtype);
    if (areCompatible(stored.shape, shape)) return stored;
    refuseElement(
      `it yielded an element of shape ${shapeText(stored.shape)} where an element of shape ${shapeText(shape)} was expected`,
    );
  });
}

export function fromGenerator(generator: unknown, signature: unknown, args: readonly unknown[]): Pipeline {
  const refuse = (problem: string): never => {
    throw new InvalidArgumentError(`fromGenerator: ${problem}`, { reason: 'wrong-type' });
  };
  if (typeof generator !== 'function')
    refuse(`pass the function that makes the generator, not ${describe(generator)}`);
  const structure = mapNest(
    signature,
    (spec) =>
      layoutOf(spec) ??
      refuse(`outputSignature must hold a tf.TensorSpec for each tensor, not ${describe(spec)}`),
  );
  const layouts = layoutsOf('fromGenerator', structure);
  const givens = args.map(tensorArgument);
  return {
    kind: '_FlatMapDataset',
    structure,
    size: NaN,
    captures: capturesOf(...givens),
    *open(pass) {
      const arrays = givens.map((given) => arrayOf(given.in(pass)));
      const items = callUser(generator as (...args: unknown[]) => Iterable<unknown>, ...arrays);
      if (!(Symbol.iterator in Object(items)))
        refuse(
          `the function must give a generator or an array, and not be async, but gave ${describe(items)}`,
        );
      const iterator = items[Symbol.iterator]();
      try {
        for (let next; !(next = callUser(() => iterator.next())).done;) {
          const value: unknown = next.value;
          yield prefixErrors('fromGenerator', () =>
            partsLike(structure, value, 'what it yielded does not fit the signature').flatMap((leaf, i) =>
              storeYielded(leaf, layouts[i] as Layout),
            ),
          );
        }
      } finally {
        callUser(() => iterator.return?.());
      }
    },
  };
}
