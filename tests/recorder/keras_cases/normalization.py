"""Normalisation layers."""

from keras import layers


def cases(r):
    vectors, sequences, images = r.floats([5, 4]), r.floats([2, 3, 4]), r.floats([2, 2, 3, 4])
    masked = r.masked(sequences, r.array([[True, True, False], [True, False, True]], "bool"))
    for training in (True, False):
        for inputs in (vectors, sequences, images, masked, r.floats([2, 2, 1, 2, 3])):
            r.layer(layers.BatchNormalization(momentum=0.6), inputs, training=training)
        r.layer(layers.BatchNormalization(1, center=False), images, training=training)
        r.layer(layers.BatchNormalization(2, scale=False, epsilon=1e-7), images, training=training)
        r.layer(layers.BatchNormalization(1, gamma_regularizer="l2"), sequences, training=training)
    r.layer(layers.BatchNormalization(trainable=False), vectors, training=True)
    r.using(tolerance=1e-6).layer(layers.BatchNormalization(dtype="float64"), vectors, training=True)

    r.layer(layers.LayerNormalization(), masked)
    r.layer(layers.LayerNormalization([1, 3], 1e-5), images)
    r.layer(layers.LayerNormalization(1, center=False), sequences)
    r.layer(layers.LayerNormalization([-2, -1], scale=False), sequences)
    r.layer(layers.LayerNormalization(rms_scaling=True), vectors)
    r.layer(layers.GroupNormalization(2), images)
    r.layer(layers.GroupNormalization(-1, 1, center=False), images)
    r.layer(layers.GroupNormalization(1), masked)
    r.layer(layers.RMSNormalization(), masked)
    r.layer(layers.RMSNormalization([1, 2]), sequences)
    r.layer(layers.UnitNormalization(), masked)
    r.layer(layers.UnitNormalization([1, 2]), images)
