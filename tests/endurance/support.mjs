import * as tf from 'tensorscope';

export const MB = 2 ** 20;
/** `make soak` runs these tests at full length. */
export const isSoak = Boolean(process.env.SOAK);

/** Takes up the engine's memory with a session's variable, which is never parked. Close the session to free it. */
export function occupy(bytes) {
  const graph = new tf.Graph();
  const variable = graph.asDefault(() => tf.Variable(tf.fill([bytes / 4], 1.5)));
  const session = new tf.compat.v1.Session({ graph });
  session.run(variable.initializer);
  graph.dispose();
  return session;
}
