"""Recurrent layers, their cells and their wrappers."""

import keras
from keras import layers


def cases(r):
    x = r.floats([2, 4, 3])
    masked = r.masked(x, r.array([[True, False, True, False], [False, True, True, True]], "bool"))
    h, c = r.floats([2, 2]), r.floats([2, 2])
    every = {"return_sequences": True, "return_state": True}
    for kind, states in ((layers.SimpleRNN, [h]), (layers.LSTM, [h, c]), (layers.GRU, [h])):
        r.layer(kind(2, recurrent_regularizer="l2"), x)
        r.layer(kind(2, "relu", use_bias=False, return_state=True), masked)
        r.layer(kind(2, go_backwards=True, **every), masked, initial_state=states)
        r.layer(kind(2, go_backwards=True, **every), x, initial_state=states, mask=masked.mask)
        r.layer(kind(2, unroll=True, zero_output_for_mask=True, **every), masked)
    r.layer(layers.GRU(2, reset_after=False, recurrent_activation="hard_sigmoid"), x, initial_state=h)
    r.layer(layers.LSTM(2, activity_regularizer="l1", trainable=False), x)
    r.using(keep_weights=True).layer(layers.LSTM(1, bias_initializer="ones"), x)
    r.using(symbolic=False).layer(layers.GRU(1), r.floats([1, 150, 1]))

    r.layer(layers.LSTM(2, dropout=0.4, seed=1), x, training=True)
    r.layer(layers.LSTM(2, dropout=0.4, recurrent_dropout=0.3, seed=2), x, training=True)
    r.layer(layers.LSTM(2, dropout=0.4, recurrent_dropout=0.3), x)
    r.layer(layers.GRU(2, dropout=0.4, recurrent_dropout=0.3, seed=3), masked, training=True)
    r.layer(layers.GRU(2, recurrent_dropout=0.3, reset_after=False, seed=4), x, training=True)
    r.layer(layers.RNN(layers.SimpleRNNCell(2, dropout=0.4, recurrent_dropout=0.3, seed=5)), x, training=True)

    step = r.floats([2, 3])
    r.layer(layers.SimpleRNNCell(2), step, [h])
    r.layer(layers.LSTMCell(2), step, [h, c])
    r.layer(layers.GRUCell(2), step, h)
    r.using(symbolic=False).layer(layers.RNN([layers.LSTMCell(3), layers.GRUCell(2)], **every), masked)
    r.layer(layers.RNN([layers.GRUCell(3), layers.SimpleRNNCell(2)]), x)

    r.layer(layers.Bidirectional(layers.LSTM(2)), masked)
    r.layer(layers.Bidirectional(layers.LSTM(2, **every), "sum"), masked, initial_state=[h, c, c, h])
    r.layer(layers.Bidirectional(layers.GRU(2, return_sequences=True), None), masked)
    r.layer(layers.Bidirectional(layers.SimpleRNN(2, return_state=True), "mul"), x)
    r.layer(layers.Bidirectional(layers.GRU(2), "ave", backward_layer=layers.SimpleRNN(2, go_backwards=True)), x)

    r.layer(layers.TimeDistributed(layers.Dense(2)), masked)
    r.layer(layers.TimeDistributed(layers.Conv1D(2, 2)), r.floats([2, 2, 3, 2]))
    r.layer(layers.TimeDistributed(layers.BatchNormalization(momentum=0.5)), r.floats([4, 2, 3]), training=True)
    r.layer(layers.TimeDistributed(layers.GRU(2)), r.masked(r.floats([2, 2, 3, 1]), r.bools([2, 2, 3])))

    tagger = [
        keras.Input([None], dtype="int32"),
        layers.Embedding(4, 2, mask_zero=True),
        layers.Bidirectional(layers.LSTM(2, return_sequences=True)),
        layers.GRU(2),
    ]
    model = keras.Sequential(tagger)
    r.layer(model, r.array([[1, 3, 0], [2, 0, 0]], "int32"))
    r.summary(model)
