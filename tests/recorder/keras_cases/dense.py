from keras import layers


def cases(r):
    r.layer(layers.Dense(3), r.floats([2, 4]))
    r.layer(layers.Dense(2, "relu", use_bias=False), r.masked(r.floats([2, 3, 4]), r.bools([2, 3])))
    r.layer(layers.Dense(2, dtype="float64"), r.floats([2, 3]))
    r.layer(layers.Dense(2), r.ints([2, 3]))
    r.layer(layers.Dense(2, kernel_regularizer="l2", activity_regularizer="l1"), r.floats([4, 3]))
