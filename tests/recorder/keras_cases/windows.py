"""Convolution and pooling layers. TensorFlow cannot slide a window with the channels first on a CPU."""

from keras import layers


def cases(r):
    sequences, images, volumes = r.floats([2, 7, 4]), r.floats([2, 5, 4, 2]), r.floats([1, 3, 4, 3, 2])
    r.layer(layers.Conv1D(2, 3, activation="relu"), sequences)
    r.layer(layers.Conv1D(2, 2, 2, "same", groups=2, use_bias=False), sequences)
    r.layer(layers.Conv1D(2, 3, padding="causal", dilation_rate=2), r.masked(sequences, r.bools([2, 7])))
    r.layer(layers.Conv1D(2, 2, padding="causal"), sequences)
    r.layer(layers.Conv2D(3, 3, kernel_regularizer="l2", activity_regularizer="l1"), images)
    r.layer(layers.Conv2D(2, (3, 2), (2, 1), "same", groups=2), images)
    r.layer(layers.Conv2D(2, 2, padding="same", dilation_rate=(2, 1)), images)
    r.layer(layers.Conv2D(2, 2, activation="softmax"), images)
    r.layer(layers.Conv3D(2, 2, (1, 2, 1), "same"), volumes)

    small = r.floats([2, 3, 2, 2])
    r.layer(layers.Conv1DTranspose(1, 3, 2), sequences)
    r.layer(layers.Conv1DTranspose(1, 2, padding="same"), sequences)
    r.layer(layers.Conv2DTranspose(1, 3, 2, "same"), small)
    r.layer(layers.Conv2DTranspose(1, 2, 3), small)
    r.layer(layers.Conv2DTranspose(1, 3, 2, "same", (1, 0)), small)
    r.layer(layers.Conv2DTranspose(1, (3, 2), 2, "valid", (0, 1)), small)
    r.layer(layers.Conv3DTranspose(1, 2, (1, 1, 2)), volumes)

    r.layer(layers.DepthwiseConv1D(3, 2, "same", 2), sequences)
    r.layer(layers.DepthwiseConv1D(2, dilation_rate=3), sequences)
    r.layer(layers.DepthwiseConv2D(3, 2, "same", 2, depthwise_regularizer="l2"), images)
    r.layer(layers.DepthwiseConv2D(2, dilation_rate=2, use_bias=False), images)
    r.layer(layers.SeparableConv1D(2, 3, 2, depth_multiplier=2), sequences)
    r.layer(layers.SeparableConv2D(3, 3, padding="same", activation="tanh"), images)

    for inputs in (sequences, images, volumes):
        rank = len(inputs.shape) - 2
        for kind in ("Max", "Average"):
            local, whole = (getattr(layers, f"{scope}{kind}Pooling{rank}D") for scope in ("", "Global"))
            r.layer(local(2), inputs)
            r.layer(local(3, 2, "same"), inputs)
            r.layer(whole(), inputs)
            r.layer(whole("channels_first", keepdims=True), inputs)
    steps = r.array([[True] * 4 + [False] * 3, [False, True] * 3 + [True]], "bool")
    r.layer(layers.GlobalAveragePooling1D(), r.masked(sequences, steps))
    r.layer(layers.GlobalMaxPooling1D(), r.masked(sequences, steps))
    r.layer(layers.MaxPooling1D(), r.masked(sequences, steps))
