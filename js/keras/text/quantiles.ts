// Keras's approximate quantiles, which need only a small summary of the values seen so far.

/** Values in rising order, each with how many it stands for. */
export type Summary = [value: number, weight: number][];

function interpolate(x: number, xs: number[], ys: number[]): number {
  const above = xs.findIndex((each) => each > x);
  if (above <= 0) return ys.at(above) ?? NaN;
  const [x0 = 0, x1 = 0] = xs.slice(above - 1);
  const [y0 = 0, y1 = 0] = ys.slice(above - 1);
  return y0 + ((y1 - y0) / (x1 - x0)) * (x - x0);
}

/** Keeps one value for each fraction `epsilon` of the weight. */
function compress(summary: Summary, epsilon: number): Summary {
  if (summary.length * epsilon < 1) return summary;
  let total = 0;
  const reached = summary.map(([, weight]) => (total += weight));
  const fractions = reached.map((weight) => weight / total);
  const values = summary.map(([value]) => value);
  let before = 0;
  return Array.from({ length: Math.ceil(1 / epsilon) }, (_, i) => {
    const fraction = epsilon + i * epsilon;
    const weight = interpolate(fraction, fractions, reached) - before;
    before += weight;
    return [Math.fround(interpolate(fraction, fractions, values)), Math.fround(weight)];
  });
}

export function withBatch(summary: Summary, values: Float64Array, epsilon: number): Summary {
  const step = Math.max(values.length / (1 / epsilon), 1);
  const stride = Math.floor(step);
  const sample = values.toSorted().filter((_, i) => (i + 1) % stride === 0);
  const merged: Summary = [...Array.from(sample, (value): Summary[0] => [value, step]), ...summary];
  return compress(
    merged.sort(([a], [b]) => a - b),
    epsilon,
  );
}

export const boundariesOf = (summary: Summary, bins: number): number[] =>
  compress(summary, 1 / bins)
    .slice(0, -1)
    .map(([value]) => value);
