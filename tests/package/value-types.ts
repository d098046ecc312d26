// What a user may write under --strict with no cast. tarball.test.mjs checks it against the package's declarations.
import * as tf from 'tensorscope';

const t = tf.ones([2, 3]);
const v = tf.Variable(t);

export const loss: number = t.sum().numpy().item();
export const word: string = tf.constant('a').numpy().item();
export const rows: number[][] = t.numpy().tolist();
export const largest: number = Math.max(...t.numpy().data);
export const length: number = t.shape[0] * v.shape[1];
export const slices: tf.Tensor[] = [...t.reshape(3, 2).mean({ axis: 1 })];
export const sums: tf.Tensor = tf.scan((sum, row) => sum.add(row), t);
export const products: tf.Tensor = tf.mapFn(([a, b]) => a.mul(b), [t, t], { fnOutputSignature: tf.float32 });
export const fed: tf.Tensor = tf.compat.v1.placeholder(tf.float32, [null, 3]);
export const symbolic: tf.Tensor = tf.keras.Input([3]);
v.at('1:').assign(0);

// @ts-expect-error: a size is no string
export const wrong: string = t.shape[0];
