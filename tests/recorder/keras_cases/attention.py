"""Attention layers."""

from keras import layers


def cases(r):
    query, value, key = r.floats([2, 3, 2]), r.floats([2, 4, 2]), r.floats([2, 4, 2])
    masked_query = r.masked(query, r.array([[True, True, False], [True, True, True]], "bool"))
    masked_value = r.masked(value, r.array([[True, False, True, False], [False, True, True, True]], "bool"))
    scores = {"return_attention_scores": True}

    # The gradient of the keys' bias is zero but for rounding.
    r = r.using(floor=1e-6)
    # Keras misstates the symbolic shape of the scores.
    scored = r.using(symbolic=False)
    heads = layers.MultiHeadAttention
    r.layer(heads(2, 3), query, value)
    scored.layer(heads(2, 2, 1, use_bias=False, output_shape=(2, 2)), query, value, key, **scores)
    r.layer(heads(2, 2, kernel_regularizer="l2"), query, value=value, use_causal_mask=True)
    r.layer(heads(1, 2), masked_query, masked_value)
    scored.layer(heads(1, 2), masked_query, masked_value, use_causal_mask=True, **scores)
    r.layer(heads(2, 1), query, value, attention_mask=r.bools([2, 3, 4]))
    scored.layer(heads(2, 1, dropout=0.5, seed=1), query, value, training=True, **scores)
    r.layer(heads(1, 2, sliding_window=2, use_gate=True), query, value)
    grid = r.floats([1, 2, 3, 2])
    scored.layer(heads(2, 2), grid, grid, **scores)
    scored.layer(heads(1, 2, attention_axes=-2), grid, grid, **scores)

    for kind in (layers.Attention, layers.AdditiveAttention):
        r.layer(kind(False), [query, value])
        r.layer(kind(True), [query, value, key], use_causal_mask=True, **scores)
        r.layer(kind(), [masked_query, masked_value])
        r.layer(kind(dropout=0.5, seed=2), [query, value], training=True, **scores)
    r.layer(layers.Attention(True, "concat"), [query, masked_value], **scores)
