import keras
import numpy as np
import tensorflow as tf
from keras import layers
from tensorflow.keras.layers import Dense
from tensorflow.keras.models import Sequential

x = np.float32([[0, 1], [1, 0], [1, 1], [2, 1]])
y = np.float32([[1], [2], [3], [5]])


def rounded(values):
    return tf.nest.map_structure(lambda value: round(float(value), 3), values)


class Halves(keras.initializers.Initializer):
    def __call__(self, shape, dtype=None):
        return tf.fill(shape, 0.5)


class Sum(keras.regularizers.Regularizer):
    def __init__(self, weight):
        self.weight = weight

    def __call__(self, w):
        return self.weight * tf.reduce_sum(w)


class Small(keras.constraints.Constraint):
    def __call__(self, w):
        return tf.minimum(w, 0.6)


class Halving(keras.optimizers.schedules.LearningRateSchedule):
    def __call__(self, step):
        return 0.1 / 2 ** tf.cast(step, tf.float32)


@keras.saving.register_keras_serializable("Mine")
class Linear(layers.Layer):
    def __init__(self, units, **kwargs):
        super().__init__(**kwargs)
        self.units = units

    def build(self, input_shape):
        print("building", input_shape[1:])
        self.w = self.add_weight(shape=(input_shape[-1], self.units), initializer="ones", name="w")
        super().build(input_shape)

    def call(self, inputs, training=False, extra_shift=0):
        return inputs @ self.w + (100 if training else 0) + extra_shift


linear = Linear(1)
print(linear, linear(x[:1]), linear(x[:1], training=True), linear(inputs=x[:1], extra_shift=2), linear)
print(linear.w, linear.w.path, linear.w.dtype, linear.w.shape, linear.weights[0] is linear.w)
twin = Linear.from_config(linear.get_config())
twin.build((None, 3))
print(twin.name, twin.units, twin.built, twin.count_params())
print(Sequential([keras.Input((2,)), Linear(2)])(x[:1], training=True))
clone = keras.models.clone_model(Sequential([keras.Input((2,)), Linear(2)]))
print(type(clone.layers[0]).__name__, clone.output_shape)


class Doubled(Dense):
    def call(self, inputs):
        return 2 * super().call(inputs)


print(Doubled(1, kernel_initializer="ones")(x[:1]))


class Masked(layers.Layer):
    def call(self, inputs, mask=None):
        return tf.reduce_sum(tf.cast(mask, tf.int32), 1)


print(Masked()(layers.Embedding(5, 2, mask_zero=True)(np.int32([[1, 2, 0]]))))


class Cell(layers.Layer):
    def __init__(self):
        super().__init__()
        self.state_size = 2

    def build(self, input_shape):
        self.built = True

    def call(self, inputs, states):
        output = inputs + states[0]
        return output, [output]


print(layers.RNN(Cell())(x[None]))


class Cubic(keras.losses.Loss):
    def call(self, y_true, y_pred):
        return tf.reduce_mean(tf.abs(y_true - y_pred) ** 3, -1)


class Largest(keras.metrics.Metric):
    def __init__(self, name="largest"):
        super().__init__(name=name)
        self.most = self.add_weight(name="most", initializer="zeros")

    def update_state(self, y_true, y_pred, sample_weight=None):
        self.most.assign(tf.maximum(self.most, tf.reduce_max(y_true)))

    def result(self):
        return self.most


class Reporter(keras.callbacks.Callback):
    def on_epoch_end(self, epoch, logs=None):
        print(epoch, rounded(logs), logs["largest"], self.params["epochs"])
        logs["extra"] = 1.0
        self.model.stop_training = epoch == 1


class Net(keras.Model):
    def __init__(self):
        super().__init__()
        self.blocks = [Dense(2, kernel_initializer=Halves(), kernel_regularizer=Sum(0.1), kernel_constraint=Small())]
        self.network = Dense(1, kernel_initializer="ones")

    def call(self, inputs):
        return self.network(self.blocks[0](inputs))


net = Net()
net.compile(keras.optimizers.SGD(Halving()), Cubic(), metrics=[Largest()])
history = net.fit(x, y, epochs=3, verbose=0, shuffle=False, callbacks=[Reporter()])
print(net.name, history.epoch, history.history["largest"], history.history["extra"], len(net.layers))
print(rounded(net.evaluate(x, y, verbose=0)), rounded(net.blocks[0].get_weights()[0].max()))
print(float(Cubic()(y, y + 2)), float(Largest()(y, y)))


class Custom(keras.Model):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.tracker = keras.metrics.Mean(name="error")

    @property
    def metrics(self):
        return [self.tracker]

    def train_step(self, data):
        inputs, targets = data
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean((self(inputs, training=True) - targets) ** 2)
        gradients = tape.gradient(loss, self.trainable_variables)
        self.optimizer.apply_gradients(zip(gradients, self.trainable_variables, strict=True))
        self.tracker.update_state(loss)
        return {"error": self.tracker.result()}


class Batches(keras.utils.Sequence):
    def __len__(self):
        return 2

    def __getitem__(self, index):
        return x[2 * index : 2 * index + 2], y[2 * index : 2 * index + 2]


inputs = keras.Input(shape=(2,), name="point")
hidden = Dense(2, kernel_initializer="ones")(inputs)
outputs = (1 - 0.5 * hidden + inputs / 2)[:, :1]
print(inputs, outputs.shape, outputs.dtype)
custom = Custom(inputs, outputs)
custom.compile(optimizer="sgd")
print(rounded(custom.fit(x, y, batch_size=2, epochs=2, shuffle=False, verbose=0).history), custom.input_shape)

plain = Sequential([layers.Input((2,)), layers.Lambda(lambda v, by: v * by, arguments={"by": 2})])
plain.compile(loss=lambda a, b: tf.reduce_mean(tf.abs(a - b)))
print(plain.evaluate(Batches(), verbose=0), plain.predict(x[:1], verbose=0))
print(layers.Conv2D(1, 3).kernel_size, layers.MaxPooling2D().get_config()["pool_size"])
