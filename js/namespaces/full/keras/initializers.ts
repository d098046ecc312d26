import { initializers } from '../../../keras/parts/initializers.js';

export {
  Initializer,
  Constant,
  Constant as constant,
  GlorotNormal,
  GlorotNormal as glorotNormal,
  GlorotUniform,
  GlorotUniform as glorotUniform,
  HeNormal,
  HeNormal as heNormal,
  HeUniform,
  HeUniform as heUniform,
  Identity,
  Identity as identity,
  LecunNormal,
  LecunNormal as lecunNormal,
  LecunUniform,
  LecunUniform as lecunUniform,
  Ones,
  Ones as ones,
  Orthogonal,
  Orthogonal as orthogonal,
  RandomNormal,
  RandomNormal as randomNormal,
  RandomUniform,
  RandomUniform as randomUniform,
  TruncatedNormal,
  TruncatedNormal as truncatedNormal,
  VarianceScaling,
  VarianceScaling as varianceScaling,
  Zeros,
  Zeros as zeros,
} from '../../../keras/parts/initializers.js';

/** The initializer for a name, a config, a class or a function. */
export const get = initializers.get;
/** The config of one, as Keras's JSON. */
export const serialize = initializers.serialize;
/** The inverse of `serialize`. */
export const deserialize = initializers.deserialize;
