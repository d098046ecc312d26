// `tf.savedModel`, and a Keras model's `export`.
import { prefixErrors } from '../../base/blame.js';
import type { Nest } from '../../base/nest.js';
import type { Spec } from '../../control/tensor-spec.js';
import { BaseModel } from '../../keras/models/model.js';
import type { Session } from '../../runtime/session.js';
import { keywords } from '../../tensor/keywords.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { ModelSource } from '../folders/locate.js';
import type { SignatureDef } from '../meta-graph/messages.js';
import type { RestoredModel } from '../saved-model/restored-objects.js';
import { withCores } from './lazy.js';

/**
 * The object that a SavedModel holds, with its `signatures`, its variables and its functions. They run eagerly, and a
 * tape can differentiate them. To look at inner tensors, use `tf.io.loadModel`.
 * @example
 * const double = tf.function((x) => x.mul(2), [tf.TensorSpec([null])]);
 * await tf.savedModel.save({ double }, 'example/double');
 * const loaded = await tf.savedModel.load('example/double');
 * [loaded.double([1, 2]), loaded.signatures.serving_default({ x: [3] })];
 */
export const load = keywords(
  'load(exportDir*, tags?)',
  (source: ModelSource, tags?: string | readonly string[]): Promise<RestoredModel> =>
    withCores((cores) =>
      cores.readFrom('savedModel.load', source, (place) => cores.loadObjects(place, tags)),
    ),
);

/**
 * Writes a module's variables and `tf.function`s, or a Keras model, as a SavedModel that TensorFlow loads. `signatures`
 * is a function with an input signature, or an object of them. If it fails, the folder's old files stay whole.
 * @example
 * const module = new tf.Module();
 * module.w = tf.Variable(2.5);
 * module.scale = tf.function((x) => x.mul(module.w), [tf.TensorSpec([null])]);
 * await tf.savedModel.save(module, 'example/scale');
 */
export const save = keywords(
  'save(obj*, exportDir, signatures*?)',
  (obj: object, folder: string, signatures?: object): Promise<void> =>
    withCores((cores) => prefixErrors('savedModel.save', () => cores.saveObjects(obj, folder, signatures))),
);

/**
 * Adds a SavedModel's graph to a session's, and restores its variables and tables there. It gives its `signatureDef`.
 * @example
 * await tf.savedModel.save({ double: tf.function((x) => x.mul(2), [tf.TensorSpec([])]) }, 'example/double');
 * const sess = new tf.compat.v1.Session({ graph: new tf.Graph() });
 * const { signatureDef } = await tf.compat.v1.savedModel.load(sess, ['serve'], 'example/double');
 * const { inputs, outputs } = signatureDef.serving_default;
 * sess.run(outputs.output_0.name, { [inputs.x.name]: 4 }); // 8
 */
export const loadIntoSession = keywords(
  'load(sess, tags, exportDir*, importScope?)',
  (
    sess: Session,
    tags: readonly string[],
    source: ModelSource,
    scope: string = '',
  ): Promise<{ signatureDef: Record<string, SignatureDef> }> =>
    withCores((cores) =>
      cores.readFrom('savedModel.load', source, (place) => cores.loadIntoSession(sess, place, tags, scope)),
    ),
);

const exportModel = keywords(
  'export(filepath, format?, verbose?, inputSignature?)',
  function (
    this: BaseModel,
    folder: string,
    format: string = 'tf_saved_model',
    _verbose?: boolean,
    inputSignature?: readonly Nest<Spec>[],
  ): Promise<void> {
    return withCores((cores) => {
      if (format !== 'tf_saved_model')
        throw new InvalidArgumentError(`export: the only format is 'tf_saved_model', not '${format}'`);
      prefixErrors('export', () => cores.exportModel(this, folder, inputSignature));
    });
  },
);

declare module '../../keras/models/model.js' {
  interface BaseModel {
    /** Writes a SavedModel for inference, with the function `serve` and the signature `serving_default`. */
    export: typeof exportModel;
  }
}
BaseModel.prototype.export = exportModel;
