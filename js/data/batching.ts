// Stages that join elements into batches and windows, or cut them apart.
import { InvalidArgumentError } from '../base/errors.js';
import { isPlainObject, mapNest } from '../base/nest.js';
import { asPartialShape, shapeText, type PartialShape } from '../base/shape.js';
import { partsLike } from '../control/structure.js';
import { staticValue } from '../runtime/convert.js';
import { Operand } from '../tensor/operand.js';
import { asArguments, scalarFunction } from './element-function.js';
import { DenseLayout, RaggedLayout } from './layouts.js';
import { countArgument, stage, type Count, type Element, type Elements, type Pipeline } from './pipeline.js';
import { rowsOf } from './sources.js';
import { numberOf, padded, refuseElement, stack, store, type Stored } from './stored.js';
import { DatasetSpec, layoutsOf, leavesOf, mapLayouts, spansOf } from './structure.js';

/** A way to make one element of several, and the structure of a single one as it is joined. */
export interface Joiner {
  structure: unknown;
  join(group: Element[]): Element;
}

export function stacking(structure: unknown): Joiner {
  const layouts = layoutsOf('batch', structure);
  const starts = spansOf(structure).map(([start]) => start);
  function join(group: Element[]): Element {
    const joined: Element = [];
    layouts.forEach((layout, i) => {
      const start = starts[i] ?? 0;
      joined.push(...layout.stack((part) => group.map((element) => element[start + part] as Stored)));
    });
    return joined;
  }
  return { structure, join };
}

/** Stacks the tensors whose length varies into ragged ones. */
export const raggedStacking = (structure: unknown): Joiner =>
  stacking(
    mapLayouts('raggedBatch', structure, (layout) =>
      layout instanceof DenseLayout && layout.shape?.includes(null)
        ? new RaggedLayout(layout.shape, layout.dtype, 0)
        : layout,
    ),
  );

function paddedShape(given: unknown, own: PartialShape): (number | null)[] {
  const listed = given instanceof Operand ? staticValue(given)?.tolist() : given;
  const shape =
    listed === undefined ? own : asPartialShape([listed].flat().map((size) => (size === -1 ? null : size)));
  if (!shape)
    throw new InvalidArgumentError('paddedBatch: a tensor has an unknown rank, so give paddedShapes');
  if (!own || own.length === shape.length) return [...shape];
  throw new InvalidArgumentError(
    `paddedBatch: the padded shape ${shapeText(shape)} is not compatible with the shape ${shapeText(own)}`,
  );
}

/** `longest` is the size for an axis that `shapes` leaves open, if not the longest in the batch. */
export function padding(structure: unknown, shapes: unknown, values: unknown, longest?: number): Joiner {
  const like = (given: unknown, name: string): unknown[] =>
    partsLike(structure, given, `paddedBatch: ${name} must nest as the elements do`);
  const givenShapes = shapes === undefined || shapes === null ? [] : like(shapes, 'paddedShapes');
  const givenValues = Array.isArray(values) || isPlainObject(values) ? like(values, 'paddingValues') : [];
  const leaves: { shape: (number | null)[]; filler: Stored }[] = [];
  const result = mapLayouts('paddedBatch', structure, (layout) => {
    if (!(layout instanceof DenseLayout))
      throw new InvalidArgumentError('paddedBatch: it pads only dense tensors. Use batch', {
        reason: 'wrong-type',
      });
    const { dtype } = layout;
    const value = givenValues[leaves.length] ?? values ?? (dtype === 'string' ? '' : 0);
    const filler = store(value instanceof Operand ? (staticValue(value) ?? value) : value, dtype);
    if (filler.shape.length)
      throw new InvalidArgumentError('paddedBatch: each padding value must be a scalar');
    const shape = paddedShape(givenShapes[leaves.length], layout.shape);
    leaves.push({ shape, filler });
    return new DenseLayout(shape, dtype);
  });
  const join = (group: Element[]): Element =>
    leaves.map(({ shape, filler }, i) => {
      const items = group.map((element) => element[i] as Stored);
      const sizes = shape.map(
        (size, axis) =>
          size ?? longest ?? items.reduce((most, item) => Math.max(most, item.shape[axis] ?? 0), 0),
      );
      for (const { shape: own } of items) {
        if (own.length !== sizes.length || own.some((size, axis) => size > (sizes[axis] ?? 0)))
          refuseElement(
            `paddedBatch: an element of shape ${shapeText(own)} does not fit in ${shapeText(sizes)}`,
          );
      }
      return stack(items.map((item) => padded(item, sizes, filler)));
    });
  return { structure: result, join };
}

export function batch(
  input: Pipeline,
  kind: string,
  batchSize: Count,
  drops: boolean,
  joiner: Joiner,
): Pipeline {
  const count = countArgument('batch: batchSize', batchSize, 1);
  const rows = drops && count.known ? count.known : null;
  const structure = mapLayouts('batch', joiner.structure, (layout) => layout.batched(rows));
  const size = (drops ? Math.floor : Math.ceil)(input.size / count.known);
  return stage(input, { kind, structure, size, uses: [count] }, function* (elements, pass) {
    const full = count.in(pass);
    let group: Element[] = [];
    for (const element of elements) {
      if (group.push(element) < full) continue;
      yield joiner.join(group);
      group = [];
    }
    if (group.length && !drops) yield joiner.join(group);
  });
}

export function unbatch(input: Pipeline): Pipeline {
  const structure = mapLayouts('unbatch', input.structure, (layout) => layout.unbatched());
  const size = input.size * (layoutsOf('unbatch', input.structure)[0]?.shape?.[0] ?? NaN);
  return stage(input, { kind: '_UnbatchDataset', structure, size }, (elements) =>
    rowsOf(input.structure, elements),
  );
}

export const listed = (structure: unknown, elements: Element[]): Pipeline => ({
  kind: '_VariantDataset',
  structure,
  size: elements.length,
  captures: [],
  open: () => elements.values(),
});

export function window(input: Pipeline, size: Count, shift: Count, stride: Count, drops: boolean): Pipeline {
  const length = countArgument('window: size', size, 1);
  const step = countArgument('window: shift', shift, 1);
  const gap = countArgument('window: stride', stride, 1);
  const [leaves, spans] = [leavesOf(input.structure), spansOf(input.structure)];
  const starts = drops ? Math.max(input.size - (length.known - 1) * gap.known, 0) : input.size;
  const changes = {
    kind: '_WindowDataset',
    structure: mapNest(input.structure, (leaf) => new DatasetSpec(leaf)),
    size: Math.ceil(starts / step.known),
    uses: [length, step, gap],
  };
  return stage(input, changes, function* (elements, pass) {
    const [by, every] = [step.in(pass), gap.in(pass)];
    const reach = (length.in(pass) - 1) * every + 1;
    const held: Element[] = [];
    const emit = (): Element => {
      const chosen = held.filter((_, i) => i % every === 0);
      held.splice(0, by);
      return leaves.map((leaf, i) =>
        listed(
          leaf,
          chosen.map((element) => element.slice(...(spans[i] ?? []))),
        ),
      );
    };
    let skipped = 0;
    for (const element of elements) {
      if (skipped-- > 0 || held.push(element) < reach) continue;
      skipped = by - reach;
      yield emit();
    }
    while (held.length && !drops) yield emit();
  });
}

/** Gathers elements by key, and gives each group when it is full. The rest follow in the order of their keys. */
export function* groupsOf(
  elements: Elements,
  keyOf: (element: Element) => number,
  sizeOf: (key: number) => number,
): Generator<[key: number, group: Element[]]> {
  const groups = new Map<number, Element[]>();
  for (const element of elements) {
    const key = keyOf(element);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    if (group.push(element) < sizeOf(key)) continue;
    groups.delete(key);
    yield [key, group];
  }
  yield* [...groups].sort(([a], [b]) => a - b);
}

export interface BucketOptions {
  paddedShapes?: unknown;
  paddingValues?: unknown;
  padToBucketBoundary?: boolean;
  noPadding?: boolean;
  dropRemainder?: boolean;
}

export function bucketByLength(
  input: Pipeline,
  lengthOf: unknown,
  boundaries: readonly number[],
  batchSizes: readonly number[],
  options: BucketOptions,
): Pipeline {
  const owner = 'bucketBySequenceLength';
  if (batchSizes.length !== boundaries.length + 1)
    throw new InvalidArgumentError(
      `${owner}: bucketBatchSizes must have one more item than bucketBoundaries`,
    );
  const sizes = batchSizes.map((size) => countArgument(`${owner}: a batch size`, size, 1).known);
  const measure = scalarFunction(owner, lengthOf, asArguments(input.structure), /int/, 'integer');
  const { paddedShapes, paddingValues, padToBucketBoundary, noPadding, dropRemainder } = options;
  const joinerFor = (longest?: number): Joiner =>
    noPadding ? stacking(input.structure) : padding(input.structure, paddedShapes, paddingValues, longest);
  const usual = joinerFor();
  const joiners = padToBucketBoundary
    ? boundaries.map((limit) => joinerFor(limit - 1))
    : sizes.map(() => usual);
  const structure = mapLayouts(owner, usual.structure, (layout) => layout.batched(null));
  const changes = { kind: '_GroupByWindowDataset', structure, size: NaN, uses: [measure] };
  return stage(input, changes, function* (elements, pass) {
    const bucketOf = (element: Element): number => {
      const length = numberOf(measure.call(element, pass)[0] as Stored);
      return boundaries.filter((limit) => limit <= length).length;
    };
    for (const [bucket, group] of groupsOf(elements, bucketOf, (key) => sizes[key] ?? 1)) {
      const joiner =
        joiners[bucket] ??
        refuseElement(`${owner}: with padToBucketBoundary, each length must be below the last boundary`);
      if (!dropRemainder || group.length === sizes[bucket]) yield joiner.join(group);
    }
  });
}
