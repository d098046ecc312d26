import keras
from keras import Input, Model, Sequential, layers, ops


def stack():
    return Sequential(
        [Input([2, 3]), layers.Flatten(), layers.Dense(300, "relu"), layers.Dropout(0.1), layers.Dense(2)]
    )


def siamese():
    """A nested model that is called twice, on two inputs, with two outputs."""
    x = Input([3])
    tower = Model(x, layers.Dense(2, "tanh", kernel_regularizer="l2")(x), name="tower")
    left, right = Input([3], name="left"), Input([3], name="a_long_name_for_the_right_input")
    a, b = tower(left), tower(right)
    return Model([left, right], [layers.dot([a, b]), layers.Dense(1)(layers.concatenate([a, b]))])


def recurrent_sharing():
    x = Input([2])
    shared = layers.Dense(2, "tanh")
    return Model(x, shared(layers.Dense(2)(shared(x))))


def keyed():
    ids, weights = Input([3], dtype="int32", name="ids"), Input([3, 1], name="weights")
    vectors = layers.Embedding(5, 2)(ids)
    return Model({"weights": weights, "ids": ids}, {"sum": ops.sum(vectors * weights, 1), "all": vectors})


def arithmetic():
    x = Input([4])
    y = layers.Dense(4)(x)
    z = (2 - y) * x / 3 + ops.relu(-y) ** 2
    z = ops.concatenate([z[:, 1:3], ops.mean(ops.exp(y), axis=-1, keepdims=True)], axis=1)
    return Model(x, ops.reshape(z, [-1, 3, 1])[..., 0])


def masking():
    """Keras writes the mask's computation into the config, as steps of the model."""
    x = Input([2, 2])
    return Model(x, ops.max(layers.Softmax()(layers.Masking(1.0)(x)), axis=1))


def fresh(make):
    keras.backend.clear_session()
    return make()


def cases(r):
    r.layer(Sequential([Input([3]), layers.Dense(2), layers.Dropout(0.5, seed=1)]), r.floats([4, 3]), training=True)
    r.layer(Sequential([layers.Embedding(3, 2, mask_zero=True), layers.Dense(2)]), r.ints([2, 4], high=3))
    r.layer(fresh(siamese), [r.floats([2, 3]), r.floats([2, 3])])
    r.layer(fresh(recurrent_sharing), r.floats([2, 2]))
    r.layer(fresh(keyed), {"ids": r.ints([2, 3], high=5), "weights": r.floats([2, 3, 1])})
    r.layer(fresh(arithmetic), r.floats([2, 4]))
    r.layer(fresh(masking), r.array([[[1, 1], [1, 2]], [[0, 3], [2, 1]]]))

    r.summary(fresh(stack))
    frozen = fresh(stack)
    frozen.layers[1].trainable = False
    r.summary(frozen, show_trainable=True, layer_range=["dense$", "dropout"])
    r.summary(fresh(lambda: Sequential([layers.Dense(2), layers.ReLU()])), line_length=60)
    r.summary(fresh(siamese), expand_nested=True)
    r.summary(fresh(recurrent_sharing))
