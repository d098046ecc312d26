// Saving and opening Keras's files. Each function is async only because its code loads at the first call.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { andThen, lazyModule, whenReady } from '../../io/common/pending.js';
import type { ModelSource } from '../../io/folders/locate.js';
import { keywordMethods, keywords } from '../../tensor/keywords.js';
import type { CustomObjects } from '../base/registry.js';
import { BaseModel, type Model } from '../models/model.js';

const files = lazyModule(() => import('./files.js'));

declare module '../models/model.js' {
  interface BaseModel {
    /** Writes a `.keras` or `.h5` file with its config, weights and optimizer, and gives the bytes. With no path it only gives those of a `.keras`. */
    save(
      filepath?: string,
      options?: { overwrite?: boolean; includeOptimizer?: boolean },
    ): Promise<Uint8Array>;
    /** Writes its weights and its optimizer's state as a `.weights.h5` file, and gives the bytes. */
    saveWeights(filepath?: string, options?: { overwrite?: boolean }): Promise<Uint8Array>;
    /** Takes its weights from a `.weights.h5`, `.keras`, `.h5` or TF.js file. If one does not fit, none is changed. */
    loadWeights(filepath: ModelSource, options?: { skipMismatch?: boolean; byName?: boolean }): Promise<void>;
  }
}

/** A step for `whenReady`. */
export const saver =
  (model: Model, path: string | undefined, isWhole: boolean, overwrite = true, includeOptimizer = true) =>
  (): Uint8Array =>
    files().save(model, path, isWhole, overwrite, includeOptimizer);

/**
 * Opens a `.keras`, `.h5` or TF.js layers model from a path, a URL, bytes or files. `customObjects` has your classes and
 * functions by name. Code in a file is never run, whatever `safeMode` is.
 * @example
 * const model = tf.keras.Sequential([tf.keras.Input([3]), tf.keras.layers.Dense(2)]);
 * const again = await tf.keras.models.loadModel(await model.save());
 * again.countParams(); // 8
 */
export const loadModel = keywords(
  'loadModel(filepath*, customObjects?, compile?, safeMode?)',
  (
    filepath: ModelSource,
    customObjects?: CustomObjects,
    compile?: boolean,
    _safeMode?: boolean,
  ): Promise<Model> =>
    andThen(whenReady(files), (loaded) =>
      whenReady(loaded.modelReader(filepath, { customObjects, compile })),
    ),
);

/**
 * The same as `model.save`.
 * @example
 * const bytes = await tf.keras.models.saveModel(tf.keras.Sequential([tf.keras.Input([3]), tf.keras.layers.Dense(2)]));
 * (await tf.keras.models.loadModel(bytes)).countParams(); // 8
 */
export const saveModel = keywords(
  'saveModel(model, filepath?, overwrite?, includeOptimizer?)',
  (model: Model, filepath?: string, overwrite?: boolean, includeOptimizer?: boolean): Promise<Uint8Array> =>
    whenReady(() => {
      if (!(model instanceof BaseModel))
        throw new InvalidArgumentError(`saveModel: pass a model, not ${describe(model)}`);
      return saver(model, filepath, true, overwrite, includeOptimizer)();
    }),
);

const methods = {
  save(this: Model, filepath?: string, overwrite?: boolean, includeOptimizer?: boolean): Promise<Uint8Array> {
    return whenReady(saver(this, filepath, true, overwrite, includeOptimizer));
  },
  saveWeights(this: Model, filepath?: string, overwrite?: boolean): Promise<Uint8Array> {
    return whenReady(saver(this, filepath, false, overwrite));
  },
  loadWeights(this: Model, filepath: ModelSource, skipMismatch = false, byName = false): Promise<void> {
    return andThen(whenReady(files), (loaded) =>
      whenReady(loaded.weightsReader(this, filepath, skipMismatch, byName)),
    );
  },
};

for (const [name, value] of Object.entries(methods))
  Object.defineProperty(BaseModel.prototype, name, { value, writable: true, configurable: true });
keywordMethods(
  BaseModel,
  'save(filepath?, overwrite?, includeOptimizer?)',
  'saveWeights(filepath?, overwrite?)',
  'loadWeights(filepath*, skipMismatch?, byName?)',
);
