// How the type of a dataset's elements follows from what made it.
import type { Composite } from '../tensor/composite.js';
import type { NDArray, Scalar } from '../tensor/ndarray.js';
import type { Operand, Tensor } from '../tensor/operand.js';
import type { Dataset } from './dataset.js';

export type Keywords<K = object> = Partial<K & { name: string }>;

type Plain = Scalar | readonly Plain[];

/** In what a traced function returns, every array is a tuple. */
export type ElementOf<V, From = 'given'> = V extends Composite | Dataset<unknown>
  ? V
  : V extends Operand | NDArray | ArrayBufferView | (From extends 'traced' ? Scalar : Plain)
    ? Tensor
    : { -readonly [K in keyof V]: ElementOf<V[K], From> };

export type OfElement<T, R> = (...args: T extends readonly unknown[] ? T : [T]) => R;

export type Zipped<N> = N extends Dataset<infer E> ? E : { -readonly [K in keyof N]: Zipped<N[K]> };

export type Windows<T> = T extends Operand | Composite ? Dataset<T> : { [K in keyof T]: Windows<T[K]> };

export type ArraysOf<T> = T extends Operand
  ? NDArray
  : T extends Composite
    ? ReturnType<T['fetched']>
    : { [K in keyof T]: ArraysOf<T[K]> };
