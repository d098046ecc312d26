// SavedModels by their paths.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Nest } from '../../base/nest.js';
import type { Spec } from '../../control/tensor-spec.js';
import { Layer } from '../../keras/engine/layer.js';
import { within } from '../../runtime/context.js';
import type { Place } from '../folders/locate.js';
import { isTrackable } from '../objects/object-graph.js';
import { detect } from '../open/detect.js';
import { servable } from '../saved-model/endpoints.js';
import { readSavedModel, type SavedModelFiles, type Tags } from '../saved-model/read.js';
import { restoreObjects, type RestoredModel } from '../saved-model/restored-objects.js';
import { writeSavedModel } from '../saved-model/write.js';

export function savedModelAt(place: Place, tags: Tags): SavedModelFiles {
  const { format, folder, name } = detect(place);
  if (format === 'saved-model') return readSavedModel(folder, name, tags);
  throw new InvalidArgumentError(
    `it is not a SavedModel, but has the format '${format}'. tf.io.loadModel opens it`,
  );
}

export const loadObjects = (place: Place, tags: Tags): RestoredModel =>
  within(null, () => restoreObjects(savedModelAt(place, tags)));

export function saveObjects(root: unknown, folder: unknown, signatures: unknown): void {
  if (!isTrackable(root) || typeof folder !== 'string' || !folder)
    throw new InvalidArgumentError(
      `pass a module or a model, and then a folder's path, not ${describe([root, folder])}`,
    );
  if (root instanceof Layer && !signatures) return exportModel(root, folder);
  within(null, () => writeSavedModel(root, folder, signatures));
}

export function exportModel(model: Layer, folder: unknown, inputSignature?: readonly Nest<Spec>[]): void {
  const { root, signatures } = within(null, () => servable(model, inputSignature));
  saveObjects(root, folder, signatures);
}
