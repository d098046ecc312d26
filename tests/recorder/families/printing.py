"""Printed text: notation, padding, wrapping, summaries and escapes."""

from math import inf, nan

FLOATS = ["float16", "bfloat16", "float32", "float64"]
INTEGER_BITS = [8, 16, 32, 64]


def notation(r):
    for dtype in FLOATS:
        for value in [0, -0.0, 0.1, 1 / 3, 1e-4, 9e-5, 999, 1000, 0.5**14, nan, -inf]:
            r.printed(r.array(value, dtype))
        for values in [[1, 1000], [0.5, 501], [1e-4, 0.01], [nan, 1.5], [-inf, 1], [nan, nan], [inf, 1e-5, -2]]:
            r.printed(r.array(values, dtype))
        for high in [1e-3, 1, 900, 60000]:
            r.printed(r.floats([2, 7], dtype, -high, high))
    for dtype in ["float32", "float64"]:
        for value in [999999, 1e6, 2**24, 1e8, 1e16, 2.0**100, 3.4028235e38, 1.1754944e-38]:
            r.printed(r.array(value, dtype))
            r.printed(r.array([value, value * -0.75 if value > 1 else 1], dtype))
    for values in [1e23, 1.7976931348623157e308, [1e100, 1e-5], [0.999999999, 0.125], [9.999999999e99, 1]]:
        r.printed(r.array(values, "float64"))


def integers(r):
    for bits in INTEGER_BITS:
        r.printed(r.array([-(2 ** (bits - 1)), 0, 2 ** (bits - 1) - 1], f"int{bits}"))
        r.printed(r.array([[7], [2**bits - 1]], f"uint{bits}"))
    for values in [True, [True, True], [[True], [False]]]:
        r.printed(r.array(values, "bool"))


def strings(r):
    texts = ["", "it's", 'say "hi"', "'\"", "a\\b", "\t\r\n", "\x01\x7f7", "naïve 日本", "long " * 20]
    for values in [*texts, texts, [[text] for text in texts]]:
        r.printed(r.array(values, "string"))


def layout(r):
    for shape in [[24], [25], [37], [2, 3, 19], [1] * 7 + [30], [1001], [6, 167], [7, 2, 72], [143, 7]]:
        r.printed(r.ints(shape, high=100))
    r.printed(r.ints([1001], "int64"))
    r.printed(r.floats([40, 30]))
    r.printed(r.bools([2, 14]))
    for summarize in [-1, 0, 1, 4]:
        r.printed(r.ints([3, 9]), summarize)
        r.printed(r.ints([]), summarize)
    for shape in [[0], [0, 2], [2, 0], [2, 0, 3]]:
        for dtype in ["float32", "int64", "bool"]:
            r.printed(r.ints(shape, dtype))


def cases(r):
    for group in [notation, integers, strings, layout]:
        group(r)
