import tensorflow as tf

ROWS = tf.ragged.constant([[3, 1, 4, 1], [], [5, 9, 2], [6]])
NESTED = tf.ragged.constant([[[1, 2], [3]], [], [[4], [], [5, 6, 7]]])
PAIRS = tf.ragged.constant([[[1, 2], [3, 4]], [], [[5, 6]]], ragged_rank=1)


def making(r):
    for lists in ([[1, 2], [], [3]], [[[1.5], []], []], [["a"], []], [[True], []], [[], []], [1, 2]):
        r.op("ragged.constant", lists)
    r.op("ragged.constant", [[[1, 2]], []], tf.int64, 1)
    r.refused("ragged.constant", [[1], 2])
    r.refused("ragged.constant", [[1], [[2]]])
    values = r.ints([5])
    r.op("RaggedTensor.from_row_splits", values, [0, 2, 2, 5])
    r.op("RaggedTensor.from_row_lengths", values, [2, 0, 3])
    r.op("RaggedTensor.from_row_starts", values, [0, 2, 2])
    r.op("RaggedTensor.from_row_limits", values, [2, 2, 5])
    r.op("RaggedTensor.from_value_rowids", values, [0, 0, 2, 2, 2], 4)
    r.op("RaggedTensor.from_uniform_row_length", ROWS, 2)
    r.op("RaggedTensor.from_nested_row_lengths", values, [[2, 1], [2, 0, 3]])
    for splits in ([1, 5], [0, 4], [0, 3, 2, 5], []):
        r.refused("RaggedTensor.from_row_splits", values, splits)
    r.refused("RaggedTensor.from_value_rowids", values, [0, 1, 0, 2, 2])
    dense = r.array([[1, 0, 2, 0], [0, 0, 0, 0]], "int32")
    for options in ({}, {"padding": 0}, {"lengths": [1, 9]}):
        r.op("RaggedTensor.from_tensor", dense, **options)
    r.op("RaggedTensor.from_sparse", ROWS.to_sparse())
    r.refused("RaggedTensor.from_sparse", tf.sparse.from_dense(dense))
    r.op("ragged.range", [3, 0, 2])
    r.op("ragged.range", [0, 5], [1.5, 3], [0.5, -1])
    r.refused("ragged.range", [0], [3], 0)
    r.op("ragged.stack", [[1, 2], [3]])
    r.op("ragged.row_splits_to_segment_ids", [0, 2, 2, 3])
    r.op("ragged.segment_ids_to_row_splits", [0, 0, 2])


def arranging(r):
    for x in (ROWS, NESTED, PAIRS):
        rank = x.shape.rank
        for name in ("to_tensor", "to_sparse", "bounding_shape", "value_rowids", "nested_row_lengths", "nrows", "neg"):
            r.op(f".{name}", x)
        r.op(".to_tensor", x, -1, shape=[2, 5, None][:rank])
        r.op(".merge_dims", x, 0, 1)
        r.op(".merge_dims", x, 1, -1)
        r.op("tile", x, [2, 2, 2][:rank])
        r.op("gather", x, [2, 0, 2])
        r.op("gather", x, tf.ragged.constant([[2], [], [1, 0]]))
        # For a constant, TensorFlow knows the length of one row before the run.
        for key in (
            "2",
            "-1",
            "1:",
            "::-1",
            "0, 1",
            ":, :2",
            ":, -2:",
            ":, ::-2",
            ":, 2:0:-1",
            "..., 1:",
            "None",
            ":, None",
        ):
            r.using(graph=key not in ("2", "-1", "0, 1")).op(".at", x, key)
        for axis in range(rank):
            r.op(".row_lengths", x, axis)
            r.op("concat", [x, x * 10], axis)
            r.op("stack", [x, x * 10], axis)
            r.op("expand_dims", x, axis)
            r.op("reverse", x, [axis])
    r.op(".at", PAIRS, ":, :, 1")
    r.refused(".at", ROWS, ":, 0")
    r.refused(".at", ROWS, "4")
    r.op("concat", [[[0], [0], [0], [0]], ROWS], 1)
    r.refused("concat", [ROWS, [[0]]], 1)
    r.op("gather", r.ints([10, 2]), ROWS)
    r.op("gather", ROWS, tf.ragged.constant([[3, 0], [], [1], [0]]), batch_dims=1)
    r.op("ragged.boolean_mask", ROWS, ROWS > 2)
    r.op("ragged.boolean_mask", NESTED, NESTED > 2)
    r.op("ragged.boolean_mask", ROWS, [True, False, False, True])


def computing(r):
    for x in (ROWS, NESTED, PAIRS):
        for axis in (None, [0, 1], *range(x.shape.rank)):
            r.op("reduce_sum", x, axis)
            r.op("reduce_max", x, axis)
        r.op("reduce_prod", x, 1, True)
        r.op("reduce_any", x > 3, -1)
        r.op("reduce_all", x > 3, -1)
        r.op("size", x)
        r.op("square", x)
        r.op("cast", x, tf.float32)
        r.op(".sub", x, 1)
        r.op("multiply", x, x)
        r.op("where", x > 2, x, -x)
    r.op("math.unsorted_segment_sum", ROWS, [1, 0, 1, 0], 3)
    r.op("math.unsorted_segment_max", ROWS, ROWS % 2, 2)
    r.op("squeeze", tf.expand_dims(NESTED, 1)[:1], [0, 1])
    r.refused("squeeze", ROWS, [1])
    r.op("reduce_mean", ROWS, 1)
    r.op("math.reduce_std", tf.cast(ROWS[2:], "float32"), 1)
    r.op("add", ROWS, [[10], [20], [30], [40]])
    r.op("subtract", [10, 20], PAIRS)
    r.op("add", NESTED, [[[10]], [[20]], [[30]]])
    r.op("less", 2, ROWS)
    r.op("add_n", [ROWS, ROWS])
    r.op("where", ROWS > 2)
    r.refused("add", ROWS, ROWS[::-1])
    r.refused("add", ROWS, [1, 2])
    words = tf.ragged.constant([["So", "long"], [], ["", "and"]])
    r.op("strings.length", words)
    r.op("strings.substr", words, 0, 2)
    r.op("strings.to_hash_bucket_fast", words, 100)
    r.op("strings.join", [words, words], "+")
    r.op("strings.reduce_join", words, -1, separator=" ")


def cases(r):
    for family in (making, arranging, computing):
        family(r)
