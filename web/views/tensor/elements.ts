// Single elements as text, and what can be said of them all.
import { shortestFloat32 } from '../../../js/inspect/portable.js';
import type { TensorValue } from '../../model/value.js';

/** Unlike `instanceof`, it also knows the arrays of another realm, such as an iframe's. */
const isArrayOf = (type: 'Float32Array' | 'Float64Array', data: object): boolean =>
  Reflect.get(data, Symbol.toStringTag) === type;

/** Exact: reading the text back as the value's dtype gives the same element. */
export function elementText({ dtype, data }: TensorValue, index: number): string {
  const element = data[index];
  if (typeof element === 'string') return dtype === 'string' ? JSON.stringify(element) : element;
  if (dtype === 'bool') return String(Boolean(element));
  if (Object.is(element, -0)) return '-0';
  return String(isArrayOf('Float32Array', data) ? shortestFloat32(element as number) : element).replace(
    'Infinity',
    'Inf',
  );
}

export function rounded(value: number, digits = 4): string {
  const size = Math.abs(value);
  if (size && (size < 1e-3 || size >= 1e7)) return value.toExponential(digits - 1).replace(/\.?0*e/, 'e');
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

/** Of the finite elements, apart from the counts of the others. */
export interface Statistics {
  finite: number;
  min: number;
  max: number;
  /** Where they are, since a number cannot hold every 64-bit integer. */
  minAt: number;
  maxAt: number;
  mean: number;
  nans: number;
  infinities: number;
  zeros: number;
}

export type Numbers = Exclude<TensorValue['data'], string[]>;

export function statisticsOf(data: Numbers): Statistics {
  let [minAt, maxAt, nans, infinities, zeros, scaledSum] = [-1, -1, 0, 0, 0, 0];
  let min: number | bigint = Infinity;
  let max: number | bigint = -Infinity;
  // A power of two scales exactly, and keeps a sum of the largest float64s finite.
  const scale = isArrayOf('Float64Array', data) ? 2 ** -32 : 1;
  for (let i = 0; i < data.length; i++) {
    const element = data[i] as number | bigint;
    const number = Number(element);
    if (!Number.isFinite(number)) {
      if (Number.isNaN(number)) nans++;
      else infinities++;
      continue;
    }
    if (number === 0) zeros++;
    scaledSum += number * scale;
    if (element < min) {
      min = element;
      minAt = i;
    }
    if (element > max) {
      max = element;
      maxAt = i;
    }
  }
  const finite = data.length - nans - infinities;
  return {
    finite,
    min: Number(min),
    max: Number(max),
    minAt,
    maxAt,
    mean: scaledSum / finite / scale,
    nans,
    infinities,
    zeros,
  };
}
