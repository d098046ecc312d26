"""Records Keras's text and category layers, and how ragged tensors print, in tests/text/recorded.jsonl."""

import json
import pathlib

import keras
import numpy as np
import tensorflow as tf

TEXTS = ["The cat sat, the END.", "A dog's day; the élan", "", "cat  dog"]
WORDS = [["a", "c", "", "c"], ["z", "b", "y", "c"]]
NUMBERS = [[12, 7, 0, 7], [-5, 36, 99, 7]]
FLOATS = [[-1.5, 1.0, 3.4, 0.5], [0.0, 3.0, 1.3, 0.0]]
MODES = ["int", "one_hot", "multi_hot", "count"]


def layer_cases():
    """Each is a class, its keywords, what it adapts to, and an input."""
    for mode in ["int", "multi_hot", "count", "tf_idf"]:
        yield "TextVectorization", {"output_mode": mode}, TEXTS, ["the cat, the bird", ""]
    for options in [
        {"max_tokens": 5, "output_sequence_length": 3},
        {"ngrams": 2, "output_mode": "count", "max_tokens": 30, "pad_to_max_tokens": True},
        {"ngrams": (2, 3), "standardize": "lower"},
        {"split": "character", "standardize": None, "ragged": True},
        {"split": None},
    ]:
        yield "TextVectorization", options, TEXTS, TEXTS
    yield "TextVectorization", {"output_sequence_length": 4}, TEXTS, "the dog"
    yield "TextVectorization", {"vocabulary": ["", "[UNK]", "cat"]}, None, [["a cat"], ["cat"]]
    for name, data, mask in [("StringLookup", WORDS, ""), ("IntegerLookup", NUMBERS, 0)]:
        for mode in [*MODES, "tf_idf"]:
            given = data[1] if mode == "one_hot" else data
            yield name, {"output_mode": mode, "max_tokens": 4}, data, given
            yield name, {"output_mode": mode, "mask_token": mask, "num_oov_indices": 3}, data[:1], given
        yield name, {"vocabulary": data[0][:2], "invert": True, "mask_token": mask}, None, [0, 1, 2, 3, 9]
        yield name, {"vocabulary": data[0][:2], "idf_weights": [0.25, 0.5], "output_mode": "tf_idf"}, None, data
    for mode in MODES:
        yield "Hashing", {"num_bins": 5, "output_mode": mode}, None, WORDS
        yield "Discretization", {"bin_boundaries": [0.0, 1.0, 2.0], "output_mode": mode}, None, FLOATS
    yield "Hashing", {"num_bins": 50, "mask_value": "", "salt": [133, 137]}, None, WORDS
    yield "Hashing", {"num_bins": 50, "salt": 7}, None, NUMBERS
    yield "Discretization", {"num_bins": 4}, FLOATS, FLOATS
    yield "Discretization", {"num_bins": 3, "epsilon": 0.1}, [i * i % 37 / 4 for i in range(57)], FLOATS
    for mode in MODES[1:]:
        for given in ([3, 0, 3], [[3], [1]], [[0, 1], [3, 3]]):
            yield "CategoryEncoding", {"num_tokens": 4, "output_mode": mode}, None, given


def record_layer(name, options, data, given):
    layer = getattr(keras.layers, name)(**options)
    if data is not None:
        layer.adapt(tf.constant(data))
    output = layer(tf.constant(given))
    values = output.to_list() if isinstance(output, tf.RaggedTensor) else output.numpy().tolist()
    case = dict(name=name, options=options, data=data, input=given, dtype=output.dtype.name, output=values)
    if hasattr(layer, "get_vocabulary"):
        case["vocabulary"] = layer.get_vocabulary()
    if name == "Discretization":
        case["boundaries"] = layer.bin_boundaries
    if data is None:
        case["config"] = layer.get_config()
    return case


def plain(value):
    return value.decode() if isinstance(value, bytes) else np.asarray(value).tolist()


PRINTED = [
    [[3, 1, 4], [], [5]],
    [[1, 20], [300, 4]],
    [[0.1, 2.0], [1e-7]],
    [[True], [False, True]],
    [[[1, 2], [3]], [], [[4], []]],
    [list(range(30)), [1]],
]
cases = [record_layer(*case) for case in layer_cases()]
cases += [{"lists": lists, "text": repr(tf.ragged.constant(lists))} for lists in PRINTED]
lines = "\n".join(json.dumps(case, default=plain, separators=(",", ":")) for case in cases)
(pathlib.Path(__file__).parent.parent / "text" / "recorded.jsonl").write_text(f"{lines}\n")
