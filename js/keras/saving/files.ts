// Finds Keras's files and replaces them. It loads when a model is first saved or opened.
import { prefixErrors } from '../../base/blame.js';
import { describe } from '../../base/describe.js';
import { AlreadyExistsError, InvalidArgumentError } from '../../base/errors.js';
import { statOf } from '../../io/files/files.js';
import { replaceFiles } from '../../io/files/replace.js';
import { labelOf, locate } from '../../io/folders/locate.js';
import type { LoadOptions } from '../../io/model/loaded-model.js';
import { detect } from '../../io/open/detect.js';
import { readModel, readWeights, type KerasFile } from '../files/read.js';
import { encodeModel, type KerasFormat } from '../files/write.js';
import type { Model } from '../models/model.js';

/** A step that can be run again until it has all that it needs. What it has fetched stays with it. */
function reading<R>(source: unknown, read: (file: KerasFile) => R): () => R {
  const label = `cannot load ${labelOf(source)}`;
  const place = prefixErrors(label, () => locate(source));
  return () => prefixErrors(label, () => read(detect(place)));
}

export const modelReader = (source: unknown, options: LoadOptions): (() => Model) =>
  reading(source, (file) => readModel(file, options));

export const weightsReader = (
  model: Model,
  source: unknown,
  skipMismatch: boolean,
  byName: boolean,
): (() => void) => reading(source, (file) => readWeights(model, file, skipMismatch, byName));

function formatFor(path: unknown, isWhole: boolean): KerasFormat {
  if (path === undefined) return isWhole ? 'keras' : 'weights';
  const name = typeof path === 'string' ? path.toLowerCase() : '';
  if (name.endsWith('.weights.h5') !== isWhole) {
    if (!isWhole) return 'weights';
    if (name.endsWith('.keras')) return 'keras';
    if (/\.(h5|hdf5)$/.test(name)) return 'h5';
  }
  throw new InvalidArgumentError(
    isWhole
      ? `save: the path must end in .keras or .h5, but is ${describe(path)}. saveWeights writes a .weights.h5, and export a SavedModel`
      : `saveWeights: the path must end in .weights.h5, but is ${describe(path)}`,
  );
}

export function save(
  model: Model,
  path: string | undefined,
  isWhole: boolean,
  overwrite: boolean,
  includeOptimizer: boolean,
): Uint8Array {
  const format = formatFor(path, isWhole);
  return prefixErrors(`cannot save ${path ?? 'the model'}`, () => {
    if (path !== undefined && !overwrite && statOf(path))
      throw new AlreadyExistsError('it exists, and overwrite is false');
    const bytes = encodeModel(model, format, includeOptimizer);
    if (path !== undefined) replaceFiles(new Map([[path, bytes]]));
    return bytes;
  });
}
