import { clamp } from '../../ui/text.js';
import { rounded } from './elements.js';

const FLOAT64_DIGITS = 17;
const LONE_DIGITS = 7;

/** Writes numbers between `low` and `high`, with enough digits to tell apart two that differ by `step`. */
export function labelsBetween(low: number, high: number, step = high - low): (value: number) => string {
  const size = Math.max(Math.abs(low), Math.abs(high));
  const needed = step ? Math.ceil(Math.log10(size / step)) + 2 : LONE_DIGITS;
  const digits = clamp(needed, 3, FLOAT64_DIGITS);
  // What is left of zero after rounding errors would read as 5.55e-17.
  const noise = size * 4 * Number.EPSILON;
  return (value) => rounded(Math.abs(value) < noise && value !== low && value !== high ? 0 : value, digits);
}
