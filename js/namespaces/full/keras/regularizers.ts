import { regularizers } from '../../../keras/parts/regularizers.js';

export {
  Regularizer,
  L1,
  L1 as l1,
  L1L2,
  L1L2 as l1L2,
  L2,
  L2 as l2,
  OrthogonalRegularizer,
  OrthogonalRegularizer as orthogonalRegularizer,
} from '../../../keras/parts/regularizers.js';

/** The regularizer for a name, a config, a class or a function. */
export const get = regularizers.get;
/** The config of one, as Keras's JSON. */
export const serialize = regularizers.serialize;
/** The inverse of `serialize`. */
export const deserialize = regularizers.deserialize;
