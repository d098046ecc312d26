// Takes `tf` as an argument, so that pages can use it too.

export function withThreads(tf, count, action) {
  const before = tf.config.threading.getIntraOpParallelismThreads();
  tf.config.threading.setIntraOpParallelismThreads(count);
  try {
    return action();
  } finally {
    tf.config.threading.setIntraOpParallelismThreads(before);
  }
}

/** Does large work until `count` threads are ready or the time is up, and gives how many are. */
export async function startThreads(tf, count, patienceMs = 30_000) {
  const x = tf.ones([512, 512]);
  const ready = () => withThreads(tf, count, () => tf.sysconfig.getBuildInfo().threads);
  for (const end = Date.now() + patienceMs; ready() < count && Date.now() < end;) {
    withThreads(tf, count, () => tf.matmul(x, x).dispose());
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  x.dispose();
  return ready();
}
