// What the engines share in the rows of `fit`.

/** The inputs of a row as samples, one-hot labels, and weights that are small enough to train from. */
export function trainingData([samples, scores, ...weights]) {
  const classes = scores.shape[1];
  const rowOf = (i) => scores.data.subarray(i - (i % classes), i - (i % classes) + classes);
  const labels = scores.data.map((score, i) => score === Math.max(...rowOf(i)));
  return [
    samples,
    { shape: scores.shape, data: labels },
    ...weights.map(({ shape, data }) => ({ shape, data: data.map((weight) => weight / 10) })),
  ];
}

/** `epoch` trains once and gives the mean loss. Those of the first two epochs are compared. */
export const fitJob = (epoch, dispose) => ({
  async repeat(count) {
    for (let i = 0; i < count; i++) await epoch();
  },
  result: async () => ({ shape: [2], data: [await epoch(), await epoch()] }),
  dispose,
});
