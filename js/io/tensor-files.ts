// Tensors and variables in files. The formats themselves, in ./tensors/, load when first used.
import { loadLazily } from '../base/lazy.js';
import { describe } from '../base/describe.js';
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { keywords } from '../tensor/keywords.js';
import type { NDArray } from '../tensor/ndarray.js';
import { flattenNest, isPlainObject, type Nest } from '../base/nest.js';
import type { TensorLike } from '../tensor/operand.js';
import { EagerVariable, type Variable } from '../runtime/variable.js';
import { snapshot, type Stored } from './common/snapshot.js';
import type { FileBytes, FileSource } from './common/file-types.js';
import type { EmptyValue } from './tensors/csv-cells.js';
import type { ByColumn } from './tensors/csv-options.js';

export type { FileBytes, FileSource };
type Path = string | URL;
type NamedValues = Readonly<Record<string, TensorLike>>;

const formats = () => loadLazily(() => import('./tensors/files.js'));

function snapshotEach(values: NamedValues): [string, Stored][] {
  if (!isPlainObject(values))
    throw new InvalidArgumentError(`pass tensors by name, as in { x, y }, and not ${describe(values)}`);
  return Object.entries(values).map(([name, value]) => [name, snapshot(value)]);
}

/**
 * Reads NumPy's .npy.
 * @example
 * await tf.io.loadNpy(await tf.io.saveNpy([1, 2])); // [1 2]
 */
export const loadNpy = keywords('loadNpy(source)', async (source: FileSource): Promise<NDArray> =>
  (await formats()).loadNpy(source),
);

/**
 * Writes NumPy's .npy.
 * @example
 * const bytes = await tf.io.saveNpy(tf.eye(3));
 */
export const saveNpy = keywords(
  'saveNpy(value, path?)',
  async (value: TensorLike, path?: Path): Promise<FileBytes> => {
    const stored = snapshot(value);
    return (await formats()).saveNpy(stored, path);
  },
);

/**
 * Reads the arrays of NumPy's .npz by name.
 * @example
 * const { x } = await tf.io.loadNpz(await tf.io.saveNpz({ x: [1, 2] }));
 */
export const loadNpz = keywords(
  'loadNpz(source)',
  async (source: FileSource): Promise<Record<string, NDArray>> => (await formats()).loadNpz(source),
);

/**
 * Writes named tensors as NumPy's .npz.
 * @example
 * const bytes = await tf.io.saveNpz({ x: tf.zeros([100]) }, { compressed: true });
 */
export const saveNpz = keywords(
  'saveNpz(values*, path?, compressed?)',
  async (values: NamedValues, path?: Path, compressed: boolean = false): Promise<FileBytes> => {
    const stored = snapshotEach(values);
    return (await formats()).saveNpz(stored, path, compressed);
  },
);

/**
 * Reads the tensors of a safetensors file by name.
 * @example
 * const { x } = await tf.io.loadSafetensors(await tf.io.saveSafetensors({ x: [1, 2] }));
 */
export const loadSafetensors = keywords(
  'loadSafetensors(source)',
  async (source: FileSource): Promise<Record<string, NDArray>> => (await formats()).loadSafetensors(source),
);

/**
 * Writes named tensors as safetensors.
 * @example
 * const bytes = await tf.io.saveSafetensors({ x: tf.eye(3) });
 */
export const saveSafetensors = keywords(
  'saveSafetensors(values*, path?)',
  async (values: NamedValues, path?: Path): Promise<FileBytes> => {
    const stored = snapshotEach(values);
    return (await formats()).saveSafetensors(stored, path);
  },
);

/**
 * Reads a table, as spreadsheets save it, into a matrix.
 * @example
 * await tf.io.loadCsv(new Blob(['a;b\n1,5;2'])); // [[1.5 2. ]]
 */
export const loadCsv = keywords(
  'loadCsv(source, dtype?, columns?, skipRows?, delimiter?, decimal?, empty?, header?, skipFooter?)',
  async (
    source: FileSource,
    dtype: DType = 'float32',
    columns?: readonly (string | number)[],
    skipRows?: number,
    delimiter?: string,
    decimal?: '.' | ',',
    empty?: ByColumn<EmptyValue>,
    header?: boolean,
    skipFooter?: number,
  ): Promise<NDArray> =>
    (await formats()).loadCsv(source, {
      dtype,
      columns,
      skipRows,
      delimiter,
      decimal,
      empty,
      header,
      skipFooter,
    }),
);

/**
 * Reads a table's columns as vectors, by the header's names. Each holds floats or strings, unless `dtype` says otherwise.
 * @example
 * const file = new Blob(['name,age\nAda,36\nBo,']);
 * const { name, age } = await tf.io.loadCsvColumns(file, { dtype: { age: tf.int32 }, empty: -1 });
 */
export const loadCsvColumns = keywords(
  'loadCsvColumns(source, dtype?, columns?, skipRows?, delimiter?, decimal?, empty?, header?, skipFooter?)',
  async (
    source: FileSource,
    dtype?: ByColumn<DType>,
    columns?: readonly (string | number)[],
    skipRows?: number,
    delimiter?: string,
    decimal?: '.' | ',',
    empty?: ByColumn<EmptyValue>,
    header?: boolean,
    skipFooter?: number,
  ): Promise<Record<string, NDArray>> =>
    (await formats()).loadCsvColumns(source, {
      dtype,
      columns,
      skipRows,
      delimiter,
      decimal,
      empty,
      header,
      skipFooter,
    }),
);

/**
 * Writes a table whose columns are the last axis. A vector is one column.
 * @example
 * new TextDecoder().decode(await tf.io.saveCsv([[1, 2], [3, 4]]));
 */
export const saveCsv = keywords(
  'saveCsv(value, path?)',
  async (value: TensorLike, path?: Path): Promise<FileBytes> => {
    const stored = snapshot(value);
    return (await formats()).saveCsv(stored, path);
  },
);

/**
 * Writes eager variables as safetensors: those of an array by their names, those of an object by its keys.
 * @example
 * const bytes = await tf.io.saveVariables({ w: tf.Variable([1, 2]) });
 */
export const saveVariables = keywords(
  'saveVariables(variables*, path?)',
  async (variables: Nest<Variable>, path?: Path): Promise<FileBytes> => {
    const values = flattenNest(variables).map((leaf) =>
      leaf instanceof EagerVariable ? snapshot(leaf) : undefined,
    );
    return (await formats()).saveVariables(variables, values, path);
  },
);

/**
 * Restores eager variables from a file: all of them, or none if there is an error. With `partial` the file may hold
 * other tensors too, and their names are returned.
 * @example
 * const w = tf.Variable([0, 0]);
 * await tf.io.restoreVariables({ w }, await tf.io.saveSafetensors({ w: [1, 2] }));
 */
export const restoreVariables = keywords(
  'restoreVariables(variables*, source, partial?)',
  async (variables: Nest<Variable>, source: FileSource, partial: boolean = false): Promise<string[]> =>
    (await formats()).restoreVariables(variables, source, partial),
);
