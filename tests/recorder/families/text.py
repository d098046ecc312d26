import numpy as np
import tensorflow as tf


def texts(*values):
    return np.array(values, object)


def hashing(r):
    # Each length at which FarmHash or SipHash changes its method.
    words = texts(
        *[
            ("héllo wörld " * 20).encode()[::-1].hex()[:n]
            for n in (0, 1, 3, 4, 7, 8, 16, 17, 32, 33, 64, 65, 128, 129, 200)
        ],
        "é😊",
    )
    for name in ("to_hash_bucket_fast", "to_hash_bucket"):
        r.op(f"strings.{name}", words, 2**40 + 1)
        r.refused(f"strings.{name}", words, 0)
    r.op("strings.to_hash_bucket_strong", words, 2**40 + 1, [133, 137])
    r.op("raw_ops.Bucketize", input=r.array([-5, 0, 0.1, 10, 99]), boundaries=[0, 0.1, 10])


def patterns(r):
    lines = texts("baaac", "A-b.c_d [x]{2}\\", "one\ntwo\r\v\u00a0", "", "Éé αβ 😊 12")
    for pattern in (
        "a*", "(?i)A+", r"[\w-.]+", r"[^\s\d]", r"\S+", ".", "(?s).", "(?m)^.|.$", "^|$", r"\Ao|c\z", r"\pL+", r"\PL",
        r"\p{Greek}", "[[:punct:]]", "[[:upper:][:digit:]]", r"\Q[x]{\E", "]{", "a{2}", r"\x41|\x{1F60A}|\012", "[]x]",
        r"\-|\_|\ ", r"\b", r"""[!"#$%&()\*\+,-\./:;<=>?@\[\\\]^_`{|}~\']""", "[a-c-]+?",
    ):  # fmt: skip
        r.op("strings.regex_replace", lines, pattern, r"<\0>")
    r.op("strings.regex_replace", lines, r"(?P<first>\w)(z)?(\w)", r"\3\2\1$&\\", replace_global=False)
    r.op("strings.regex_full_match", lines, "b|ba+c|")
    for pattern in ("(", "[a", "a(?=b)", r"(a)\1", "a**", "a)(b", "\\"):
        r.refused("strings.regex_full_match", lines, pattern)


def tokens(r):
    lines = texts("a,b;;c", "", ",", "d")
    for delimiter in (",;", ""):
        for skip in (True, False):
            r.op("raw_ops.StringSplit", input=lines, delimiter=delimiter, skip_empty=skip)
    r.op("strings.bytes_split", lines)
    r.op("strings.bytes_split", "abc")
    rows = tf.ragged.constant([["a", "b", "c"], [], ["d"]])
    for data in (rows, texts("a", "b", "c"), texts(["a", "b"], ["c", "d"])):
        r.op("strings.ngrams", data, [1, 2])
        r.op("strings.ngrams", data, 3, "|", ["<", ">"])
    r.op("strings.ngrams", rows, 5, pad_values="_", padding_width=1, preserve_short_sequences=True)
    r.op("strings.ngrams", rows, 2, preserve_short_sequences=True)
    r.refused("strings.ngrams", rows, 0)
    r.op("strings.format", "{} and {}", [r.ints([2, 9]), texts("a")], summarize=2)
    r.refused("strings.format", "{} {}", [r.ints([2])])
    for words in (texts("né\t😊€", ""), texts(["é"], ["ab"]), "né", rows):
        r.op("strings.unicode_decode", words, "UTF-8")
        # TensorFlow folds this op on a constant, and so knows a size that the engine finds at the run.
        r.using(graph=not isinstance(words, str)).op("strings.unicode_split", words, "UTF-8")
    r.op("strings.unicode_decode_with_offsets", texts("né\t€"), "UTF-8", replace_control_characters=True)
    codes = r.array([[97, 233, 0x20AC], [0x1F60A, 0xD800, 0x110000]], "int32")
    r.op("strings.unicode_encode", codes, "UTF-8")
    r.op("strings.unicode_encode", codes[0], "UTF-8")
    r.refused("strings.unicode_encode", codes, "UTF-8", "strict")
    for pad in (True, False):
        r.op("io.encode_base64", texts("", "a", "é?>>>~"), pad)
    r.op("io.decode_base64", texts("", "YQ", "YQ==", "w6k_Pj4-fg"))
    r.refused("io.decode_base64", texts("a+/b"))


def sparse(r):
    a = tf.SparseTensor([[0, 1], [0, 3], [2, 0], [2, 2]], [1.0, -2.0, -3.0, -4.0], [4, 4])
    b = tf.SparseTensor([[0, 1], [3, 1]], [5.0, 6.0], [4, 4])
    r.op("sparse.reshape", a, [2, -1, 2])
    r.refused("sparse.reshape", a, [3, -1])
    r.op("sparse.expand_dims", a, 1)
    for axis in (0, -1):
        r.op("sparse.concat", axis, [a, b])
        r.op("sparse.split", sp_input=a, num_split=3, axis=axis)
        r.op("sparse.reduce_max", a, axis)
        r.op("sparse.reduce_max", a, axis, True, True)
    r.op("sparse.reduce_max", a)
    r.refused("sparse.concat", 0, [a, tf.sparse.eye(2)])
    r.op("sparse.slice", a, [0, 1], [3, 9])
    r.op("sparse.retain", a, [True, False, False, True])
    r.op("sparse.reset_shape", a)
    r.op("sparse.fill_empty_rows", a, 9.0)
    r.op("sparse.eye", 2, 3)
    r.op("sparse.softmax", a)
    r.op("sparse.maximum", a, b)
    r.op("sparse.minimum", a, b)
    ids = a.with_values(tf.constant([2, 0, 1, 2], "int64"))
    r.op("sparse.to_indicator", ids, 4)
    for kind in ("sum", "mean", "sqrt_n"):
        r.op(f"sparse.segment_{kind}", r.floats([3, 2]), [0, 2, 2], [0, 0, 2])
        r.op(f"sparse.segment_{kind}", r.floats([3]), [0, 2, 2], [0, 0, 2], 4)
    r.refused("sparse.segment_sum", r.floats([3]), [0, 3], [0, 0])
    r.refused("sparse.segment_sum", r.floats([3]), [0, 1], [1, 0])
    for combiner in ("sum", "mean", "sqrtn"):
        for weights in (None, a):
            r.op("nn.embedding_lookup_sparse", r.floats([3, 2]), ids, weights, combiner)
            r.op(
                "nn.safe_embedding_lookup_sparse", r.floats([3, 2]), ids.with_values(ids.values - 1), weights, combiner
            )
    words = [
        tf.strings.bytes_split(each).to_sparse() for each in (["kitten", "", "ab", ""], ["sitting", "abc", "", ""])
    ]
    for normalize in (True, False):
        r.op("edit_distance", *words, normalize)


def cases(r):
    for family in (hashing, patterns, tokens, sparse):
        family(r)
