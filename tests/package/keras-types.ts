// What a user may write under --strict. tarball.test.mjs checks it against the package's declarations.
import * as tf from 'tensorscope';

const { Input, Model, Sequential, layers } = tf.keras;

class Scale extends tf.keras.layers.Layer {
  gain!: tf.keras.Weight;
  dropout = layers.Dropout(0.1);

  constructor(
    readonly offset: number,
    options?: tf.keras.LayerOptions,
  ) {
    super(options);
  }

  override build(inputShape: tf.keras.LayerShape): void {
    this.gain = this.addWeight({ name: 'gain', shape: [inputShape.at(-1)], initializer: 'ones' });
  }

  override call(x: tf.Tensor, { training }: tf.keras.CallOptions): tf.Tensor {
    return this.dropout(x.mul(this.gain).add(this.offset), { training });
  }
}

class Pair extends Model {
  dense = new layers.Dense(2, { activation: tf.nn.relu, kernelRegularizer: tf.keras.regularizers.L2(0.1) });

  override call(x: tf.Tensor): { left: tf.Tensor; right: tf.Tensor } {
    return { left: this.dense(x), right: x };
  }
}

class Counter extends tf.Module {
  count = tf.Variable(0);
}

const x = Input([3], { name: 'x' });
const model: tf.keras.Model = Model(x, layers.add([new Scale(1, { name: 'scale' })(x), x]), { name: 'm' });
const stack = Sequential([Input({ shape: [3] }), model, layers.Dense({ units: 2, name: 'out' })]);
stack.add(layers.Lambda((y: tf.Tensor) => y.mul(2)));
stack.summary({ showTrainable: true });

export const output: tf.Tensor = stack([[1, 2, 3]], { training: true });
export const left: tf.Tensor = new Pair()(output).left;
export const units: number = layers.Dense(4, 'relu').units;
export const kernel: tf.Variable = layers.Dense(4).kernel;
export const variables: tf.Variable[] = new Counter('counter').variables;
export const copy: tf.keras.Model = Model.fromConfig(model.getConfig());

// @ts-expect-error: units is a number
layers.Dense('four');
// @ts-expect-error: no such keyword
layers.Dense(4, { activaton: 'relu' });
// @ts-expect-error: no such choice
layers.Flatten({ dataFormat: 'sideways' });
