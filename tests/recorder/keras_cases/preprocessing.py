"""Layers that prepare numbers and images."""

import numpy as np
from keras import layers


def cases(r):
    table, pixels = r.floats([4, 3]), r.ints([2, 4, 5, 2], "uint8", 0, 255)
    r.layer(layers.Rescaling(1 / 255, -0.5), pixels)
    r.layer(layers.Rescaling([1, 2, 3]), r.masked(table, r.bools([4])))
    r.layer(layers.Normalization(mean=[1, 2, 3], variance=[4, 0.5, 1]), table)
    r.layer(layers.Normalization(None, 2, 9, invert=True), table)
    for axis in (-1, None, (1, 2)):
        layer, data = layers.Normalization(axis), r.floats([4, 2, 3])
        layer.adapt(np.asarray(data))
        r.using(keep_weights=True).layer(layer, data)

    wide, tall, single = r.floats([2, 4, 7, 1]), r.floats([1, 7, 3, 2]), r.floats([4, 5, 1])
    r.layer(layers.Resizing(3, 2), pixels)
    r.layer(layers.Resizing(3, 3, "nearest", data_format="channels_first"), wide)
    for images in (wide, tall):
        r.layer(layers.Resizing(3, 3, crop_to_aspect_ratio=True), images)
        r.layer(layers.Resizing(3, 3, pad_to_aspect_ratio=True, fill_value=5.0), images)
        r.layer(layers.CenterCrop(3, 4), images)
    r.using(symbolic=False).layer(layers.CenterCrop(2, 2), single)

    random = r.using(gradients=False, tolerance=1e-4)
    for mode in ("horizontal", "vertical", "horizontal_and_vertical"):
        random.layer(layers.RandomFlip(mode, seed=1), r.floats([4, 2, 2, 1]))
    random.layer(layers.RandomCrop(2, 3, seed=2), wide, training=True)
    random.layer(layers.RandomContrast(0.9, seed=3), r.floats([2, 2, 2, 2], low=0, high=255), training=True)
    random.layer(layers.RandomBrightness(0.5, (-2, 2), seed=4), wide, training=True)
    for fill_mode in ("reflect", "wrap", "constant", "nearest"):
        random.layer(layers.RandomRotation(0.4, fill_mode, seed=5, fill_value=3.0), wide, training=True)
        random.layer(layers.RandomTranslation(1, (-1, 0.5), fill_mode, "nearest", seed=6), wide, training=True)
    random.layer(layers.RandomZoom(0.5, seed=7), tall, training=True)
    random.using(symbolic=False).layer(layers.RandomZoom((0.2, 0.9), 0.3, seed=8), single, training=True)
    r.layer(layers.RandomRotation(0.4), pixels, training=False)
