// What the engines share for a model's row.

export function feedOf({ data }, { dtype, takesPixels = dtype === 'int32' }) {
  const values = takesPixels ? data.map((x) => 64 * (x + 2)) : data;
  return dtype === 'int32' ? new Int32Array(values) : values;
}

/** `run` gives a list of typed arrays. */
export function modelJob(run, dispose) {
  return {
    repeat(count) {
      for (let i = 0; i < count; i++) run();
    },
    result() {
      const data = run().flatMap((array) => [...array]);
      return { shape: [data.length], data };
    },
    dispose,
  };
}
