// Keras's global settings.
import { describe } from '../../base/describe.js';
import { asDType, findDType, isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { onReset } from '../../base/reset.js';
import { keywords } from '../../tensor/keywords.js';

interface Settings {
  floatx: DType;
  epsilon: number;
}

const DEFAULTS: Settings = { floatx: 'float32', epsilon: 1e-7 };
const settings = { ...DEFAULTS };

onReset(() => Object.assign(settings, DEFAULTS));

/** The dtype of new layers, `'float32'` unless `setFloatx` has changed it. */
export const floatx = keywords('floatx()', (): DType => settings.floatx);

/** Sets the dtype of new layers. */
export const setFloatx = keywords('setFloatx(value)', (value: DType): void => {
  if (!isFloat(findDType(value) ?? 'bool'))
    throw new InvalidArgumentError(
      `setFloatx: pass a float dtype, such as 'float64', not ${describe(value)}`,
    );
  settings.floatx = asDType(value);
});

/** The small number that keeps divisions and logarithms finite, 1e-7 unless `setEpsilon` has changed it. */
export const epsilon = keywords('epsilon()', (): number => settings.epsilon);

/** Sets the number that `epsilon` gives. */
export const setEpsilon = keywords('setEpsilon(value)', (value: number): void => {
  if (!(value >= 0))
    throw new InvalidArgumentError(`setEpsilon: pass a number from 0 up, not ${describe(value)}`);
  settings.epsilon = value;
});

/** Where images keep their channels unless a layer is told otherwise: always `'channels_last'`. */
export const imageDataFormat = keywords('imageDataFormat()', (): string => 'channels_last');
