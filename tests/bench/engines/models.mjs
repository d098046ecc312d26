// What the engines share for a model's row.

export const pixelsOf = ({ data }, dtype) =>
  dtype === 'int32' ? new Int32Array(data.map((x) => 64 * (x + 2))) : data;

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
