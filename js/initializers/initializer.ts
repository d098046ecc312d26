// What gives a new variable its first value. Each factory works with or without `new`.
import type { DType } from '../base/dtypes.js';
import { constructible, keywords, type Api } from '../tensor/keywords.js';
import type { Tensor } from '../tensor/operand.js';
import { asShape, type Shape } from '../base/shape.js';
import { libraryFunction, withTemporaries } from '../tensor/ownership.js';

/** Makes a first value of the given shape. */
export type Initializer = (shape: Shape, dtype?: DType) => Tensor;

const factories = new WeakSet<object>();

/** Whether this is something like `zerosInitializer` itself, and not the initializer that calling it gives. */
export const isInitializerFactory = (value: unknown): value is () => Initializer =>
  factories.has(value as object);

export function factory<S extends string, A extends unknown[]>(
  signature: S,
  make: (...args: A) => Initializer,
): ReturnType<typeof constructible<S, A, Initializer>> {
  const made: Api<S, A, Initializer> = keywords(signature, make);
  factories.add(made);
  return constructible(made, { prototype: {} });
}

export const initializer = (
  usualDType: DType | undefined,
  make: (shape: Shape, dtype: DType) => Tensor,
): Initializer =>
  libraryFunction(
    keywords('initializer(shape, dtype?)', (shape: Shape, dtype: DType = usualDType ?? 'float32') =>
      withTemporaries(() => make(asShape(shape), dtype)),
    ),
  );
