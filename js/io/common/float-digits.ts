/** The fewest digits that read back as this float32, so that 0.1 is not written as 0.10000000149. */
export function shortestFloat32(value: number): number {
  // A normal float32 holds any six digits, so fewer show as trailing zeros.
  for (let digits = Math.abs(value) < 2 ** -126 ? 1 : 6; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return Number(value.toPrecision(9));
}
