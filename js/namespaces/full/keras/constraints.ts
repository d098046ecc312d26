import { constraints } from '../../../keras/parts/constraints.js';

export {
  Constraint,
  MaxNorm,
  MaxNorm as maxNorm,
  MinMaxNorm,
  MinMaxNorm as minMaxNorm,
  NonNeg,
  NonNeg as nonNeg,
  UnitNorm,
  UnitNorm as unitNorm,
} from '../../../keras/parts/constraints.js';

/** The constraint for a name, a config, a class or a function. */
export const get = constraints.get;
/** The config of one, as Keras's JSON. */
export const serialize = constraints.serialize;
/** The inverse of `serialize`. */
export const deserialize = constraints.deserialize;
