// A layer's dtype, as configs hold it.
import { asDType, type DType } from '../../base/dtypes.js';
import { isPlainObject } from '../../base/nest.js';
import type { Config } from '../base/configurable.js';
import { parameter } from '../base/parameters.js';
import { floatx } from '../base/settings.js';

/** Half precision is no faster here, so a mixed policy computes in the float32 of its weights. */
function readPolicy(given: DType | `mixed_${string}` | Config | null): DType {
  const name = isPlainObject(given) ? (given.config as Config | undefined)?.name : (given ?? floatx());
  return name === 'mixed_float16' || name === 'mixed_bfloat16' ? 'float32' : asDType(name);
}

export const DTYPE = parameter('dtype', null, readPolicy, (name) => ({
  module: 'keras',
  class_name: 'DTypePolicy',
  config: { name },
  registered_name: null,
}));
