// What a prepared program calls as it runs.
import * as tf from '../../../../js/index.js';
import type { Hooks } from '../../javascript-program.js';
import type { Binding } from '../../protocol.js';
import type { Host } from '../language.js';

const isTensor = (value: unknown): value is tf.Tensor =>
  value instanceof tf.Tensor || value instanceof tf.Variable;

function alwaysTrue(value: tf.Tensor | tf.NDArray): string {
  if (value instanceof tf.NDArray)
    return 'An NDArray is an object, so as a condition it is always true, whatever it holds. Test its .item().';
  const advice = tf.executingEagerly()
    ? 'Test its .numpy().item(), or choose with tf.where'
    : 'In a graph, use tf.cond, tf.whileLoop or tf.where';
  return `A tensor is an object, so as a condition it is always true, whatever it holds. ${advice}.`;
}

export function hooksFor(bindings: readonly Binding[], host: Host): Hooks {
  return {
    bound(binding, value) {
      if (value instanceof Object) host.bound(bindings[binding] as Binding, value);
      return value;
    },
    tested(line, mayBeAbsent, value) {
      if (typeof value !== 'object' || !(isTensor(value) || value instanceof tf.NDArray)) return value;
      if (value.dtype === tf.bool || !mayBeAbsent) host.warn({ line, message: alwaysTrue(value) });
      return value;
    },
    madeFromWhole(line, literal, value) {
      if (isTensor(value) && value.dtype === tf.int32) {
        const message = `This gives int32, since JavaScript cannot tell ${literal} from ${Number(literal)}. For floats, make the tensor with { dtype: tf.float32 }.`;
        host.warn({ line, message });
      }
      return value;
    },
    awaited(value) {
      // After an uncaught error, the program's other functions go no further.
      if (host.lifetime.hasFailed) return new Promise(() => undefined);
      if (value instanceof Promise) host.lifetime.waitFor(value);
      return value;
    },
  };
}
