// `tf.nest`: arrays and plain objects, nested to any depth. As in TensorFlow, an object's keys count in sorted order.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, isPlainObject, mapNest, packNest } from '../../base/nest.js';
import { Composite } from '../../tensor/composite.js';
import { labelled } from '../../tensor/keywords.js';
import type { Tensor } from '../../tensor/operand.js';

type Expands = boolean | { expandComposites?: boolean };

const expands = (option: Expands): boolean =>
  !!(typeof option === 'object' ? option.expandComposites : option);

/** The positions of the leaves as `flattenNest` lists them, in TensorFlow's order. */
function leafOrder(structure: unknown): number[] {
  const sorted = (nest: unknown): unknown =>
    isPlainObject(nest)
      ? Object.keys(nest)
          .sort()
          .map((key) => sorted(nest[key]))
      : Array.isArray(nest)
        ? nest.map(sorted)
        : nest;
  let next = 0;
  return flattenNest(sorted(mapNest(structure, () => next++))) as number[];
}

/**
 * Whether a value is an array or a plain object.
 * @example
 * tf.nest.isNested({ a: 1 });
 */
export const isNested = labelled(
  (seq: unknown): boolean => Array.isArray(seq) || isPlainObject(seq),
  'isNested(seq)',
);

/**
 * The leaves of a structure.
 * @example
 * tf.nest.flatten({ b: [2, 3], a: 1 });
 */
export const flatten = labelled((structure: unknown, expandComposites: Expands = false): unknown[] => {
  const leaves = flattenNest(structure);
  return leafOrder(structure)
    .map((position) => leaves[position])
    .flatMap((leaf) => (leaf instanceof Composite && expands(expandComposites) ? leaf.components() : [leaf]));
}, 'flatten(structure, expandComposites?)');

/**
 * A structure like the given one, with these leaves.
 * @example
 * tf.nest.packSequenceAs({ b: [0, 0], a: 0 }, [1, 2, 3]);
 */
export const packSequenceAs = labelled(
  (structure: unknown, flatSequence: readonly unknown[], expandComposites: Expands = false): unknown => {
    const { length } = flatten(structure, expandComposites);
    if (length !== flatSequence.length) {
      throw new InvalidArgumentError(
        `Could not pack sequence. Structure had ${length} atoms, but flat_sequence had ${flatSequence.length} items`,
      );
    }
    const leaves = flattenNest(structure);
    let next = 0;
    const take = (): unknown => flatSequence[next++];
    for (const position of leafOrder(structure)) {
      const leaf = leaves[position];
      leaves[position] =
        leaf instanceof Composite && expands(expandComposites)
          ? leaf.withComponents(leaf.components().map(take) as Tensor[])
          : take();
    }
    return packNest(structure, leaves);
  },
  'packSequenceAs(structure, flatSequence, expandComposites?)',
);

/**
 * Fails unless two structures nest in the same way.
 * @example
 * tf.nest.assertSameStructure([1, { a: 2 }], ['x', { a: 'y' }]);
 */
export const assertSameStructure = labelled((nest1: unknown, nest2: unknown): void => {
  const outline = (nest: unknown): string =>
    isPlainObject(nest)
      ? `{${Object.keys(nest)
          .sort()
          .map((key) => `${JSON.stringify(key)}: ${outline(nest[key])}`)
          .join(', ')}}`
      : Array.isArray(nest)
        ? `[${nest.map(outline).join(', ')}]`
        : '.';
  const [first, second] = [nest1, nest2].map((nest) => outline(mapNest(nest, () => 0)));
  if (first === second) return;
  throw new InvalidArgumentError(
    `The two structures don't have the same nested structure.\nEntire first structure:\n${first}\nEntire second structure:\n${second}`,
  );
}, 'assertSameStructure(nest1, nest2)');

/**
 * Calls `func` with the leaves at each place of the structures, and nests its results as they are.
 * @example
 * tf.nest.mapStructure((a, b) => a + b, { x: [1, 2] }, { x: [10, 20] });
 */
export const mapStructure = labelled(
  (func: (...leaves: never[]) => unknown, ...structure: unknown[]): unknown => {
    if (typeof func !== 'function' || !structure.length)
      throw new InvalidArgumentError(
        `mapStructure: pass a function and then structures, not ${describe([func, ...structure])}`,
      );
    for (const other of structure.slice(1)) assertSameStructure(structure[0], other);
    const columns = structure.map((nest) => flatten(nest));
    const results = columns[0]?.map((_, i) => func(...(columns.map((column) => column[i]) as never[])));
    return packSequenceAs(structure[0], results ?? []);
  },
  'mapStructure(func, ...structure)',
);
