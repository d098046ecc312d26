// Putting complex numbers together, and taking them apart.
import { isComplex, partDType, type DType } from '../../base/dtypes.js';
import { api } from '../../runtime/api.js';
import { convert, convertAlike, convertFloat } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { conjugateIf } from '../transpose.js';

export const complexDType = (dtype: DType): DType =>
  partDType(dtype) === 'float64' ? 'complex128' : 'complex64';

/**
 * Complex numbers from their parts, which broadcast. float32 parts give complex64, and float64 parts complex128.
 * @example
 * tf.complex([1, 3], [2, -4]);
 */
export const complex = api(
  'complex(real, imag, name?)',
  (real: TensorLike, imag: TensorLike, name?: string) =>
    named(name, 'Complex', (scope) => {
      const parts = convertAlike([real, imag], ['real', 'imag'], 'float32') as [Tensor, Tensor];
      return op('Complex', parts, { Tout: complexDType(parts[0].dtype) }, scope);
    }),
);

const partOf =
  (type: string, ofReal: (x: Tensor) => Tensor, read = convert) =>
  (input: TensorLike, name?: string): Tensor =>
    named(name, type, (scope) => {
      const x = read(input);
      return isComplex(x.dtype) ? op(type, [x], { Tout: partDType(x.dtype) }, scope) : ofReal(x);
    });

const zerosLike = (x: Tensor): Tensor => op('ZerosLike', [x]);

/**
 * The real part.
 * @example
 * tf.math.real(tf.complex(3, 4));
 */
export const real = api(
  'real(input, name?)',
  partOf('Real', (x) => x),
);

/**
 * The imaginary part.
 * @example
 * tf.math.imag(tf.complex(3, 4));
 */
export const imag = api('imag(input, name?)', partOf('Imag', zerosLike));

/**
 * The argument, or phase, from -π to π.
 * @example
 * tf.math.angle(tf.complex(0, 1));
 */
export const angle = api(
  'angle(input, name?)',
  partOf(
    'Angle',
    (x) => op('SelectV2', [op('Less', [x, 0]), Math.PI, zerosLike(x)]),
    (x) => convertFloat(x),
  ),
);

/**
 * The complex conjugate.
 * @example
 * tf.math.conj(tf.complex(3, 4));
 */
export const conj = api('conj(x, name?)', (x: TensorLike, name?: string) =>
  named(name, 'Conj', () => conjugateIf(true, convert(x))),
);
