"""Seeded random cases of promotion, broadcasting, reduction, indexing and printing.

To keep the record small, a line is a checksum of several answers. SHOW=1 in the environment prints them in full.
"""

import os
import random
import warnings
import zlib

import numpy as np

warnings.simplefilter("ignore")
pick = random.Random(1)
DTYPES = "bool int8 uint8 int16 int32 uint32 int64 uint64 float16 float32 float64".split()
EXACT = """add subtract multiply divide floor_divide remainder fmod maximum minimum equal less greater_equal
    logical_and logical_xor bitwise_or bitwise_xor left_shift right_shift""".split()
UNARY = "negative abs sign square sqrt floor ceil trunc rint isnan isfinite invert logical_not signbit".split()
REDUCTIONS = "sum max min any all argmax argmin cumsum mean count_nonzero".split()


def below(count):
    # Python promises the same stream in every version only for random().
    return int(pick.random() * count)


def one_of(items):
    return items[below(len(items))]


def some_shape(least=0):
    return tuple(1 + below(4) for _ in range(least + below(4 - least)))


def some_array(shape):
    """Of quarters, whose sums are exact in any order, and often a strided view."""
    dtype = np.dtype(one_of(DTYPES))
    values = [below(9) - 4 * (dtype.kind in "if") for _ in range(2 * int(np.prod(shape)))]
    flat = np.array([value / 4 for value in values] if dtype.kind == "f" else values).astype(dtype)
    return flat[::2].reshape(shape) if below(2) else flat[::-2].reshape(shape[::-1]).T


def some_operand(shape):
    kind = below(5)
    if kind == 0:
        return one_of([True, 2, -3, 300, 0.5])
    return some_array(())[()] if kind == 1 else some_array(tuple(one_of([1, size]) for size in shape[below(2) :]))


def some_subscript(shape):
    def part(size):
        ends = [None, *range(-size - 1, size + 2)]
        return one_of(
            [
                below(2 * size) - size,
                slice(one_of(ends), one_of(ends), one_of([None, 2, -1, -2])),
                slice(None),
                [below(size), -1],
                np.array([[below(size)], [0]]),
                np.array([below(2) == 0 for _ in range(size)]),
            ]
        )

    parts = [part(size) for size in shape[: 1 + below(len(shape))]]
    if not below(3):
        parts.insert(below(len(parts) + 1), one_of([None, Ellipsis]))
    return tuple(parts)


def binary():
    shape = some_shape()
    return getattr(np, one_of(EXACT)), some_array(shape), some_operand(shape)


def unary():
    return getattr(np, one_of(UNARY)), some_array(some_shape())


def transcendental():
    function = getattr(np, one_of("exp log tanh sin arctan log1p".split()))
    return lambda a: (function(a).dtype, function(a.astype(float)).round(9)), some_array(some_shape())


def reduction():
    shape = some_shape(1)
    return getattr(np, one_of(REDUCTIONS)), some_array(shape), one_of([None, -1, *range(len(shape))])


def product():
    rows, inner, columns = (1 + below(3) for _ in range(3))
    return np.matmul, some_array((2, rows, inner)[below(3) :]), some_array((inner, columns)[: 1 + below(2)])


def reading():
    shape = some_shape(1)
    return lambda a, key: a[key], some_array(shape).astype(one_of([float, int, object])), some_subscript(shape)


def writing():
    def write(a, key):
        a[key] = np.arange(np.size(a[key])).reshape(np.shape(a[key])) + 10
        return a

    shape = some_shape(1)
    return write, some_array(shape), some_subscript(shape)


def printing():
    shape, scale, spread = (*some_shape()[:2], 1 + below(12)), below(16) - 7, 1 + below(5)
    values = [round(pick.random() * 2 - 1, below(10)) * 10.0 ** (scale + below(spread)) for _ in range(np.prod(shape))]
    values[0] = one_of([values[0]] * 5 + [np.nan, -np.inf, 0.0])
    return lambda a: (a, str(a), a.flat[-1]), np.array(values, one_of(["f4", "f8"])).reshape(shape)


def answer(function, *arguments):
    try:
        return repr(function(*arguments))
    except (IndexError, OverflowError, TypeError, ValueError) as error:
        return next(kind.__name__ for kind in type(error).__mro__ if kind.__module__ == "builtins")


for make in (binary, binary, binary, unary, transcendental, reduction, product, reading, writing, printing):
    for _ in range(10):
        cases = [make() for _ in range(20)]
        answers = [answer(*case) for case in cases]
        print(make.__name__, zlib.crc32("".join(answers).encode()))
        if os.environ.get("SHOW"):
            for (function, *arguments), text in zip(cases, answers, strict=True):
                print(" ".join(f"{function.__name__} {arguments} -> {text!r}".split()))
