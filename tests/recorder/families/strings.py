"""Strings as bytes and as UTF-8, and their conversion to and from numbers."""

from math import inf, nan

TEXTS = ["", " ", "Tensor Flow", " \t two\n words\r\x0b\x0c", "Straße İΣ ΟΔΟΣ", "张量,😀,", "@AZ[`az{", "\ufeffa\0b"]
FLOAT_TEXTS = ["1.5", " -2e3\t", "+7", ".5", "5.", "1E-2", "inf", "-INF", "NaN", "0x1A", "1e39", "1e-60", "-0"]


def each(r, texts):
    for name in ["lower", "upper"]:
        r.op(f"strings.{name}", texts)
        r.op(f"strings.{name}", r.array([text.replace("\0", "") for text in TEXTS], "string"), "utf-8")
        r.refused(f"strings.{name}", texts, "latin-1")
    r.op("strings.strip", texts)
    r.op("strings.length", texts.reshape(2, 4))
    r.op("strings.length", texts, "UTF8_CHAR")
    r.refused("strings.length", texts, "WORD")
    r.refused("strings.strip", r.ints([2]))


def substrings(r):
    words = r.array(["aé张😀z", "hello"], "string")
    for unit in ["BYTE", "UTF8_CHAR"]:
        subject = words if unit == "UTF8_CHAR" else r.array(["world", "hello"], "string")
        for pos, length in [(0, 2), (1, 99), (5, 1), (-5, 2), (-2, 9), (-3, 0), (2, -1)]:
            r.op("strings.substr", subject, pos, length, unit)
        r.op("strings.substr", subject, r.ints([3, 1], "int64", -4, 4), r.ints([3, 1], "int64"), unit)
        r.op("strings.substr", subject[0:1].reshape([]), [0, 3], [2, 2], unit)
        r.refused("strings.substr", subject, 6, 1, unit)
        r.refused("strings.substr", subject, -6, 1, unit)
    r.refused("strings.substr", words, [0, 1], 1)
    r.refused("strings.substr", words, [0, 1, 2], [1, 1, 1])


def joins(r, texts):
    r.op("strings.join", [texts, "-", texts], ", ")
    r.op("strings.join", ["a", "b"])
    r.refused("strings.join", [texts, texts[:1]])
    letters = r.array(list("abcdefghijkl"), "string").reshape(2, 3, 2)
    for axis in [None, 0, -1, [0, 2], [2, 0], [0, 1, 2], r.fixed([], "int32")]:
        r.op("strings.reduce_join", letters, axis, separator="+")
    r.op("strings.reduce_join", letters, 1, True)
    r.op("strings.reduce_join", letters[:, :0], 1)
    r.op("strings.reduce_join", "alone")
    r.refused("strings.reduce_join", letters, 3)
    r.refused("strings.reduce_join", letters, [1, -2])


def splits(r, texts):
    for sep in [None, " ", ",", "量,"]:
        for maxsplit in [-1, 0, 1, 2]:
            r.op("strings.split", texts, sep, maxsplit)
    r.op("strings.split", r.array("a,,b", "string"), ",")
    r.op("strings.split", r.array("", "string"))
    r.op("strings.split", texts.reshape(2, 2, 2))
    r.op("strings.split", texts[:0])
    r.op("compat.v1.strings.split", texts, ",")
    r.refused("strings.split", texts, [",", ";"])


def numbers(r):
    for dtype in ["float32", "float64"]:
        r.using(tolerance=0).op("strings.to_number", r.array(FLOAT_TEXTS, "string"), dtype)
    r.op("strings.to_number", r.array([" 12 ", "+3", "-2147483648", "2147483647", "007"], "string"), "int32")
    r.op("strings.to_number", r.array(["-9223372036854775808", "9223372036854775807"], "string"), "int64")
    r.op("strings.to_number", r.array(["18446744073709551615"], "string"), "uint64")
    for text in ["", " ", "-", "1 2", "1e", "1,5", "1.2.3", "--1", "- 1", "0b1", "1f", "."]:
        r.refused("strings.to_number", r.array(text, "string"))
    for text in ["", "-", "1.0", "2147483648", "-2147483649", "0x10", "1e3"]:
        r.refused("strings.to_number", r.array(text, "string"), "int32")
    r.refused("strings.to_number", r.array("-1", "string"), "uint32")

    floats = r.array([0, -2.5, 1 / 3, 1e10, 1e-7, inf, nan])
    for options in [{}, {"precision": 0}, {"scientific": True, "precision": 2}, {"shortest": True}]:
        r.op("strings.as_string", floats, **options)
    for fill in ["", " ", "0", "-", "+"]:
        r.op("strings.as_string", floats, 1, width=7, fill=fill)
        r.op("strings.as_string", r.array([-3, 45], "int8"), width=4, fill=fill)
    r.op("as_string", r.array([-(2**63), 2**63 - 1], "int64"))
    r.op("as_string", r.array([2**64 - 1], "uint64"))
    r.op("as_string", r.array([0.1, 1e300], "float64"))
    r.op("as_string", r.array([0.1], "float16"))
    r.op("as_string", r.array([True, False], "bool"), width=7)
    r.op("as_string", r.array(["ab"], "string"))
    r.op("as_string", r.array(["ab"], "string"), width=4)
    r.refused("as_string", r.ints([2]), precision=2)
    r.refused("as_string", r.ints([2]), scientific=True)
    r.refused("as_string", floats, scientific=True, shortest=True)
    r.refused("as_string", floats, fill="00")
    r.refused("as_string", floats, fill="n")


def cases(r):
    texts = r.array(TEXTS, "string")
    each(r, texts)
    substrings(r)
    joins(r, texts)
    splits(r, texts)
    numbers(r)
