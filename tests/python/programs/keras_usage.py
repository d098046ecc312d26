import contextlib
import io
import re
import sys

import keras
import numpy as np
import tensorflow as tf
from keras import Model, layers
from keras.callbacks import EarlyStopping, LambdaCallback, LearningRateScheduler
from tensorflow.keras import backend as K
from tensorflow.keras.optimizers import SGD
from tensorflow.keras.optimizers.schedules import ExponentialDecay

x = np.float32([[0, 1], [1, 0], [1, 1], [2, 1]])
y = np.int64([0, 1, 0, 1])

model = keras.Sequential([keras.Input((2,)), layers.Dense(2, "softmax", kernel_initializer=keras.initializers.Ones)])
model.compile(SGD(0.5), "sparse_categorical_crossentropy", metrics=["accuracy"])
ends = LambdaCallback(on_epoch_end=lambda epoch, logs: print(epoch, logs["accuracy"]))
schedule = LearningRateScheduler(lambda epoch, rate: 1.0 if epoch else rate)
with contextlib.redirect_stdout(io.StringIO()) as printed:
    history = model.fit(x, y, epochs=2, verbose=2, validation_data=(x, y), callbacks=[schedule, EarlyStopping("loss")])
print(re.sub(r"\d+[mu]?s", "T", printed.getvalue()))
model.fit(tf.data.Dataset.from_tensor_slices((x, y)).batch(4), verbose=0, callbacks=[ends])
print(history.history["learning_rate"], history.params, model.evaluate(x, y, verbose=0, return_dict=True)["accuracy"])
print(model, model.layers, model.inputs[0].shape, model.layers[0].output.shape, model.predict(x, verbose=0).shape)
print(model.layers[0].activation.__name__, model.layers[0].units, model.layers[0].dtype)
print(float(model.optimizer.learning_rate), int(model.optimizer.iterations), float(ExponentialDecay(1.0, 1, 0.5)(2)))
print([isinstance(weight, keras.Variable) for weight in model.weights], model.weights[1].value.shape)
model.layers[0].trainable = False
print(len(model.trainable_variables), K.floatx(), keras.ops.shape(tf.ones([2, 3])))

left, right = keras.Input((2,), name="left"), keras.Input((2,), name="right")
both = Model({"left": left, "right": right}, [layers.Add()([left, right]), layers.concatenate([left, right])])
print([part.shape for part in both.predict({"left": x, "right": x}, verbose=0)], both.output_shape)
_, h, c = layers.LSTM(3, return_state=True)(x[None])
print(h.shape, layers.LSTM(3)(x[None], initial_state=[h, c]).shape, layers.Dropout(0.5)(x, training=False)[0])


class Gain(layers.Layer):
    def __init__(self, gain=1.0, **kwargs):
        super().__init__(**kwargs)
        self.gain = gain
        self.inner = layers.Dense(1, kernel_initializer="ones")

    def call(self, inputs):
        self.add_loss(tf.reduce_sum(inputs))
        return self.inner(inputs) * self.gain

    def get_config(self):
        return {**super().get_config(), "gain": self.gain}


custom = keras.Sequential([keras.Input((2,)), Gain(2.5)])
print(custom(x[:1]), custom.losses)
custom.save("custom.keras")
print(keras.models.load_model("custom.keras", custom_objects={"Gain": Gain})(x[:1]))
with keras.utils.custom_object_scope({"Gain": Gain}):
    print(keras.models.load_model("custom.keras").layers[0].gain)


class Attending(Model):
    def __init__(self):
        super().__init__()
        self.attention = layers.MultiHeadAttention(1, 2)
        self.norm = layers.BatchNormalization()

    @tf.function
    def call(self, query, value, training=None):
        return self.norm(self.attention(query=query, value=value), training=training)


print(Attending()(x[None], value=x[None], training=True).shape)

mean = keras.metrics.Mean()
optimizer = keras.optimizers.Adam(0.1)
w = tf.Variable(1.0)


@tf.function
def train(dataset):
    loss = 0.0
    for batch in dataset:
        with tf.GradientTape() as tape:
            loss = tf.reduce_sum((w * batch) ** 2)
        optimizer.apply_gradients([(tape.gradient(loss, w), w)])
        mean(loss)
    return loss


print(f"{train(tf.data.Dataset.from_tensor_slices(x)):.3f} {mean.result():.3f} {w.numpy():.3f}")


class Scale(tf.Module):
    def __init__(self):
        self.factor = tf.Variable(2.0)

    @tf.function(input_signature=[tf.TensorSpec([None])])
    def __call__(self, x):
        return x * self.factor

    @tf.function
    def with_sum(self, x):
        return {"sum": tf.reduce_sum(self(x))}


scale = Scale()
scale.with_sum(tf.ones(2))
# What is loaded must give what TensorFlow gives for the original.
if "tensorscope" in sys.modules:
    tf.saved_model.save(scale, "scale")
    scale = tf.saved_model.load("scale")
print(scale(tf.ones(1)), scale.with_sum(tf.ones(2)))
