import collections
import copy
import pickle

import numpy as np
import tensorflow as tf

x = tf.constant([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
n = tf.constant([5, 6, 7])
tenth = tf.constant(0.1)
print(repr(x), repr(n), repr(tenth), repr(tf.constant(3)), repr(tf.constant("é")), repr(tf.constant(["a", "b"])))
print(repr(tf.constant(True)), repr(tf.constant(1 + 2j)), repr(tf.constant(2.0, tf.float64)), repr(tf.zeros([0, 2])))
print(f"{tenth} {tenth:.2f} {n} {tf.constant(7):03d} {tf.constant('a')} {x!s}")
print(x + 1, 2 - x, x * 2.0, 1 / x, x**2, 2**n, n / 2, n // 2, n % 2, -n, abs(-n), x @ tf.transpose(x))
print(n & 3, n | 8, n ^ 1, ~n, (n > 5) & (n < 7), ~(n >= 6), n == 6, n != [5, 0, 7], n == None, n == [1, 2])  # noqa: E711
print(x[1], x[:, ::-1], x[..., None].shape, x[tf.constant(1), np.int64(2)], n[tf.constant(1) :], n[n > 5])
print(n[np.array([True, False, True])], len(x), [int(item) for item in n], float(tenth), bool(n[0]), range(n[0]))
print(np.ones(3, np.float32) + x, np.float32(2) * x, np.sum(x), x.ndim, x.device)
print(tf.add(1.0, 2), tf.fill([2], 3.0), tf.range(3.0), tf.constant([1, 2.0]), tf.ones(x.shape[1:], np.int64))
print(tf.constant(b"\xff\x00a").numpy(), tf.constant([b"\xfe", "é"]).numpy(), tf.strings.length(b"\xff\xfe"))
print(tf.math.top_k(n, 2), tf.unique(n), type(tf.nn.moments(x, [0])), type(tf.split(x, 2)), tf.unstack(n))
print(copy.deepcopy(n), pickle.loads(pickle.dumps(n)), {n.ref(): 1}[n.ref()], n.ref().deref() is n)

v = tf.Variable([1.0, 2.0, 3.0], name="v")
v[1].assign(9.0)
v[::2].assign([7.0, 8.0])
print(v, repr(tf.Variable(2)), repr(tf.Variable(0.5)), f"{v}", v.dtype, v.shape, v.assign_add([1.0, 1.0, 1.0]).numpy())
print(copy.deepcopy(v).numpy(), isinstance(v, tf.Variable), isinstance(n, tf.Tensor), tf.is_tensor(v))

spec = tf.TensorSpec([None, 3], name="x")
print(spec, repr(spec.shape), repr(spec.dtype), spec == tf.TensorSpec((None, 3), name="x"), tf.TensorSpec(None))
ragged = tf.ragged.constant([[1, 2], [], [3]])
print(ragged + 1, 2 * ragged, ragged > 1, ragged[0], ragged[:, :1], ragged.shape, repr(ragged.dtype), ragged.to_list())
print(tf.ragged.constant([[1.0], [2.0, 0.5]]).to_list(), tf.strings.split(["a b", "c"]).to_list(), repr(ragged.numpy()))
sparse = tf.SparseTensor([[0, 1], [1, 0]], [1.0, 2.0], [2, 2])
print(sparse, sparse.shape, repr(sparse.dtype), (sparse * 2.0).values, (sparse / 2.0).values)
print(repr(tf.TensorArray(tf.int32, 2).dtype))

shape = tf.TensorShape([None, 3])
print(shape.merge_with([2, None]), shape.with_rank(2), shape[1:] + [4], shape == (None, 3), shape.as_list())
print(tf.float32.as_numpy_dtype, tf.int8.max, tf.as_dtype("float64"), tf.as_dtype(np.uint8), tf.complex64.real_dtype)
print(tf.float32 == np.float32, tf.bfloat16.size, tf.int32.as_datatype_enum, tf.string.is_numeric)

Point = collections.namedtuple("Point", "x y")
nest = {"b": (1, [2.0, None]), "a": Point(3, "s")}
print(tf.nest.flatten(nest), tf.nest.map_structure(str, nest), tf.nest.pack_sequence_as(nest, range(5)))

for attempt in [
    lambda: n + x,
    lambda: x + [1.0, 2.0],
    lambda: n * 2.5,
    lambda: n[5],
    lambda: n[1.5],
    lambda: len(tenth),
    lambda: list(tenth),
    lambda: bool(n),
    lambda: hash(n),
    lambda: tf.constant([[1], [2, 3]]),
    lambda: tf.constant(1.5, tf.int32),
    lambda: tf.constant(object()),
    lambda: tf.reshape(x, [4]),
    lambda: tf.reduce_sum(x, keep=True),
    lambda: tf.as_dtype("flaot"),
    lambda: v.assign([1.0]),
    lambda: tf.no_such_thing,
    lambda: x.__setitem__,
    lambda: tf.nest.assert_same_structure([1], [1, 2]),
    lambda: tf.nest.assert_same_structure([1], (1,)),
]:
    try:
        print("no error:", attempt())
    except Exception as error:
        print(type(error).__name__)

for attempt in [lambda: tf.constant([[1], [2, 3]]), lambda: v.assign([1.0]), lambda: {n}]:
    try:
        attempt()
    except Exception as error:
        print(error)

print(v.assign_add([1.0, 1.0, 1.0]), v.assign([0.0, 1.0, 2.0]) * 2, v, tf.ragged.constant([[1.0], [2.0, 3.0]]))
print(tf.while_loop(lambda i, a: i < 2, lambda i, a: (i + 1, a * 2), (0, 1.0)), type(tf.linalg.svd(x)))
print(
    tf.io.decode_csv("1,2,", [0.0, [0], [2.0]]),
    tf.type_spec_from_value(x),
    tf.errors.NotFoundError(None, None, "").error_code,
)
print(tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(["a"], [1.0]), -1.0)[tf.constant("a")])

print(tf.constant([[1, 2], [3, 4]])[[1, 0]])

print(tf.constant(1).numpy)
cells = tf.Variable([1, 2])
print(cells[0].assign(5))
print(cells.scatter_nd_update([[1]], [6]))
try:
    tf.constant(1.0) * tf.constant(1.0, tf.float64)
except tf.errors.InvalidArgumentError as error:
    print(error)

odd, low = tf.constant([[5, 1, 1], [9, 7, 3]]), tf.sparse.from_dense([[1, 2], [0, 3]])
for combined in (tf.sets.union(odd, low), tf.sets.intersection(odd, odd[::-1]), tf.sets.difference(odd, low, False)):
    print(tf.sparse.to_dense(combined))
print(tf.sets.size(tf.sparse.from_dense(odd)), tf.sets.union([["b", "a"]], [["c", "a"]]).values)

shelf = tf.TensorArray(tf.int32, size=2).write(0, [1]).write(1, [2])
print(shelf.read(0), shelf.stack())

for seeded in (tf.random_normal_initializer(seed=1), tf.random_uniform_initializer(0, 1, seed=2)):
    print([int(1000 * number) for _ in range(2) for number in seeded([2])])
