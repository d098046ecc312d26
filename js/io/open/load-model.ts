import { keywords } from '../../tensor/keywords.js';
import { lazyModule, whenReady } from '../common/pending.js';
import type { ModelSource } from '../folders/locate.js';
import type { LoadedModel, LoadOptions } from '../model/loaded-model.js';

const formats = lazyModule(() => import('./open-model.js'));

/**
 * Opens a SavedModel, a checkpoint, a Keras file, a TF.js model or a frozen graph, from a path, a URL, a zip archive or
 * dropped files. The result has `inputs`, `outputs`, `predict(x)` and `run(feeds, fetches)`.
 * @example
 * const graph = new tf.Graph();
 * graph.asDefault(() => tf.square(tf.compat.v1.placeholder(tf.float32, [null], { name: 'x' })));
 * const model = await tf.io.loadModel(tf.io.encodeGraph(graph));
 * model.predict([1, 2, 3]);
 */
export const loadModel = keywords(
  'loadModel(source*, options*?)',
  async (source: ModelSource, options: LoadOptions = {}): Promise<LoadedModel> =>
    (await whenReady(formats)).openModel(source, options),
);
