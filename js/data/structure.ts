// Between flat elements and the tuples and dicts that users see.
import { InvalidArgumentError } from '../base/errors.js';
import { flattenNest, isPlainObject, mapNest } from '../base/nest.js';
import type { PartialShape } from '../base/shape.js';
import type { Spec } from '../control/tensor-spec.js';
import { partsLike } from '../control/structure.js';
import { INSPECT } from '../tensor/ndarray.js';
import type { Tensor } from '../tensor/operand.js';
import { Layout } from './layouts.js';
import type { Pipeline } from './pipeline.js';

/** Describes a dataset within an element, such as a window. */
export class DatasetSpec {
  /** @internal */
  constructor(readonly structure: unknown) {}

  get elementSpec(): unknown {
    return specsOf(this.structure);
  }

  toString(): string {
    return `DatasetSpec(${structureText(this.structure)}, TensorShape([]))`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}

export type Leaf = Layout | DatasetSpec;

export const leavesOf = (structure: unknown): Leaf[] => flattenNest(structure) as Leaf[];

export const widthOf = (leaf: Leaf): number => (leaf instanceof Layout ? leaf.parts.length : 1);

export const specsOf = (structure: unknown): unknown =>
  mapNest(structure, (leaf) => (leaf instanceof Layout ? leaf.spec : leaf));

/** As Python prints it. */
export function structureText(nest: unknown): string {
  if (Array.isArray(nest)) return `(${nest.map(structureText).join(', ')}${nest.length === 1 ? ',' : ''})`;
  if (!isPlainObject(nest)) return String(specsOf(nest));
  const entries = Object.entries(nest).map(([key, item]) => `'${key}': ${structureText(item)}`);
  return `{${entries.join(', ')}}`;
}

/** For a stage that works on tensors only. */
export function mapLayouts(owner: string, structure: unknown, change: (layout: Layout) => unknown): unknown {
  return mapNest(structure, (leaf) => {
    if (leaf instanceof Layout) return change(leaf);
    throw new InvalidArgumentError(
      `${owner}: the elements hold datasets, and not only tensors. Flatten them first, as with flatMap((window) => window.batch(size))`,
      { reason: 'wrong-type' },
    );
  });
}

export const layoutsOf = (owner: string, structure: unknown): Layout[] =>
  flattenNest(mapLayouts(owner, structure, (layout) => layout)) as Layout[];

export const partSpecsOf = (owner: string, structure: unknown): Spec[] =>
  layoutsOf(owner, structure).flatMap(({ parts }) => parts);

/** Where each leaf's parts start and end in an element. */
export function spansOf(structure: unknown): [start: number, end: number][] {
  let at = 0;
  return leavesOf(structure).map((leaf) => [at, (at += widthOf(leaf))]);
}

/** How to put a Dataset around a pipeline, for the files that dataset.ts itself stands on. */
export const datasets = {} as {
  wrap(pipeline: Pipeline): object;
  unwrap(value: unknown): Pipeline | undefined;
};

/** The element as users see it. */
export function assemble(structure: unknown, parts: readonly (Tensor | Pipeline)[]): unknown {
  let at = 0;
  return mapNest(structure, (leaf) => {
    const own = parts.slice(at, (at += widthOf(leaf as Leaf)));
    return leaf instanceof Layout ? leaf.build(own as Tensor[]) : datasets.wrap(own[0] as Pipeline);
  });
}

function commonShape(a: PartialShape, b: PartialShape): PartialShape {
  return a && a.length === b?.length ? a.map((size, axis) => (size === b[axis] ? size : null)) : null;
}

/** The structure that describes the elements of both, in the order of `a`. */
export function commonStructure(owner: string, a: unknown, b: unknown): unknown {
  const complaint = `${owner}: ${structureText(a)} and ${structureText(b)} are incompatible`;
  const others = (partsLike(a, b, complaint) as Leaf[]).values();
  return mapNest(a, (leaf) => {
    const other = others.next().value;
    if (leaf instanceof DatasetSpec && other instanceof DatasetSpec) return leaf;
    if (leaf instanceof Layout && other instanceof Layout && leaf.dtype === other.dtype) {
      if (widthOf(leaf) === widthOf(other)) return leaf.reshaped(commonShape(leaf.shape, other.shape), 0);
    }
    throw new InvalidArgumentError(complaint, { reason: 'wrong-type' });
  });
}

/** For each part of `wanted`, its position in `given`, whose dicts may have their keys in another order. */
export function positionsIn(given: unknown, wanted: unknown): number[] {
  let at = 0;
  const numbered = mapNest(given, (leaf) => Array.from({ length: widthOf(leaf as Leaf) }, () => at++));
  return partsLike(wanted, numbered, 'the elements differ').flat() as number[];
}
