// Hands a model to the reader of its format, which loads only then.
import { unobserved, watching } from '../../runtime/observer.js';
import { lazyModule, whenReady } from '../common/pending.js';
import { blame } from '../common/sources.js';
import { labelOf, locate, type Place } from '../folders/locate.js';
import { LoadedModel, type LoadOptions, type ModelParts } from '../model/loaded-model.js';
import { detect, type Found } from './detect.js';

const keras = lazyModule(() => import('../../keras/files/as-graph.js'));
const graphs = lazyModule(() => import('./graph-model.js'));
const savedModels = lazyModule(() => import('../saved-model/saved-model.js'));
const checkpoints = lazyModule(() => import('../meta-graph/checkpoint-model.js'));

function read(found: Found, options: LoadOptions): ModelParts {
  switch (found.format) {
    case 'keras':
    case 'h5':
    case 'tfjs-layers':
      return keras().openKeras(found, options);
    case 'graph':
    case 'tfjs-graph':
      return graphs().openGraph(found);
    case 'saved-model':
      return savedModels().openSavedModel(found.folder, found.name, options);
    case 'checkpoint':
      return checkpoints().openCheckpoint(found);
  }
}

/** Throws Pending until the reader and the files are there. */
export function openFound(found: Found, options: LoadOptions): LoadedModel {
  const model = unobserved(() => new LoadedModel(read(found, options)));
  watching.observer?.loadedModel?.(model);
  return model;
}

function placeOf(source: unknown, { onProgress }: LoadOptions): Place {
  let loaded = 0;
  return locate(
    source,
    onProgress && ((bytes, size = 0) => onProgress((loaded += bytes), Math.max(loaded, size))),
  );
}

export async function openModel(source: unknown, options: LoadOptions): Promise<LoadedModel> {
  const place = placeOf(source, options);
  try {
    const found = await whenReady(() => detect(place));
    return await whenReady(() => openFound(found, options));
  } catch (error) {
    return blame(`cannot load ${labelOf(source)}`)(error);
  }
}
