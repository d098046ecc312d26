"""Matrix products and other contractions."""

import string
from math import prod
from typing import Any

import numpy as np

from . import _dtypes, _layout
from ._array import computed, ndarray
from ._convert import array, asanyarray, asarray
from ._subset import refuse
from ._ufunc import delivered
from .lib.stride_tricks import sliding_window_view


def _contracted(op: str, arrays: list[ndarray], shape: _layout.Shape, **attrs: Any) -> ndarray:
    of = _dtypes.promoted_all(each.dtype for each in arrays)
    if of.is_listed:
        refuse("a matrix product of text or objects")
    working = _dtypes.INT64 if of.kind in "biu" else _dtypes.promoted(of, _dtypes.FLOAT32)
    return computed(op, [(each, working) for each in arrays], shape, of, **attrs)


def matmul(x1: Any, x2: Any, out: Any = None) -> Any:
    sources = asanyarray(x1), asanyarray(x2)
    a, b = map(asarray, sources)
    if not a.ndim or not b.ndim:
        raise ValueError(f"matmul: Input operand {int(a.ndim > 0)} does not have enough dimensions")
    left, right = a if a.ndim > 1 else a.reshape(1, a.size), b if b.ndim > 1 else b.reshape(b.size, 1)
    if left.shape[-1] != right.shape[-2]:
        raise ValueError(
            "matmul: Input operand 1 has a mismatch in its core dimension 0, with gufunc signature "
            f"(n?,k),(k,m?)->(n?,m?) (size {right.shape[-2]} is different from {left.shape[-1]})"
        )
    batch = _layout.common_shape([a.shape[:-2], b.shape[:-2]])
    shape = batch + a.shape[-2:-1] + (b.shape[-1:] if b.ndim > 1 else ())
    return delivered(_contracted("BatchMatMulV2", [left, right], shape), out, sources)


def dot(a: Any, b: Any, out: Any = None) -> Any:
    a, b = asanyarray(a), asanyarray(b)
    if not a.ndim or not b.ndim:
        return np.multiply(a, b, out=out)
    axis = max(b.ndim - 2, 0)
    if a.shape[-1] != b.shape[axis]:
        shapes = f"{_layout.shape_text(a.shape)} and {_layout.shape_text(b.shape)}"
        raise ValueError(
            f"shapes {shapes} not aligned: {a.shape[-1]} (dim {a.ndim - 1}) != {b.shape[axis]} (dim {axis})"
        )
    return matmul(a, b, out) if b.ndim <= 2 else delivered(tensordot(a, b, (-1, axis)), out)


def tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    a, b = asarray(a), asarray(b)
    first, second = map(_layout.as_integers, (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes)
    count = len(first)
    a, b = np.moveaxis(a, first, range(-count, 0)), np.moveaxis(b, second, range(count))
    rows, inner, columns = a.shape[: a.ndim - count], b.shape[:count], b.shape[count:]
    if a.shape != rows + inner:
        raise ValueError("shape-mismatch for sum")
    return matmul(a.reshape(prod(rows), prod(inner)), b.reshape(prod(inner), prod(columns))).reshape(rows + columns)


def inner(a: Any, b: Any) -> Any:
    return tensordot(a, b, (-1, -1))[()] if np.ndim(a) and np.ndim(b) else np.multiply(a, b)


def outer(a: Any, b: Any) -> Any:
    return np.multiply.outer(np.ravel(a), np.ravel(b))


def vdot(a: Any, b: Any) -> Any:
    return dot(np.ravel(a).conj(), np.ravel(b))


def kron(a: Any, b: Any) -> Any:
    rank = max(np.ndim(a), np.ndim(b))
    a, b = array(a, ndmin=rank), array(b, ndmin=rank)
    blocks = np.expand_dims(a, range(1, 2 * rank, 2)) * np.expand_dims(b, range(0, 2 * rank, 2))
    return blocks.reshape([m * n for m, n in zip(a.shape, b.shape, strict=True)])


def cross(a: Any, b: Any) -> Any:
    a, b = asarray(a), asarray(b)
    if a.shape[-1:] != (3,) or b.shape[-1:] != (3,):
        raise ValueError("incompatible dimensions for cross product (dimension must be 3)")
    return a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]]


def trace(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    return np.diagonal(a, offset, axis1, axis2).sum(-1)


def einsum(subscripts: str, *operands: Any, optimize: Any = False) -> Any:
    arrays = [asarray(each) for each in operands]
    given, arrow, output = subscripts.replace(" ", "").partition("->")
    terms = given.split(",")
    if len(terms) != len(arrays):
        raise ValueError(f"einsum's subscripts name {len(terms)} operands, but it was given {len(arrays)}")
    if not arrow:
        output = "..." + "".join(sorted(label for label in given if label.isalpha() and given.count(label) == 1))
    # An ellipsis becomes unused letters, lined up at its right.
    unused = "".join(label for label in string.ascii_letters if label not in subscripts)
    spans = [a.ndim - len(term) + 3 if "..." in term else 0 for term, a in zip(terms, arrays, strict=True)]
    terms = [term.replace("...", unused[:span][::-1]) for term, span in zip(terms, spans, strict=True)]
    output = output.replace("...", unused[: max(spans)][::-1])
    sizes: dict[str, int] = {}
    for term, a in zip(terms, arrays, strict=True):
        if len(term) != a.ndim:
            raise ValueError(f"einsum's subscripts '{term}' do not fit an operand of shape {a.shape}")
        for label, size in zip(term, a.shape, strict=True):
            (sizes[label],) = _layout.common_shape([(sizes.get(label, 1),), (size,)])
    for label in set(output) - sizes.keys():
        raise ValueError(
            f"einstein sum subscripts string included output subscript '{label}' which never appeared in an input"
        )
    arrays = [np.broadcast_to(a, [sizes[label] for label in term]) for term, a in zip(terms, arrays, strict=True)]
    while True:
        needed = output + "".join(terms[2:])
        kept = "".join(label for label in dict.fromkeys("".join(terms[:2])) if label in needed) if terms[2:] else output
        equation = f"{','.join(terms[:2])}->{kept}"
        result = _contracted("Einsum", arrays[:2], tuple(sizes[label] for label in kept), equation=equation)
        if not terms[2:]:
            return result[()]
        terms[:2], arrays[:2] = [kept], [result]


def convolve(a: Any, v: Any, mode: str = "full") -> Any:
    shorter, longer = sorted(map(np.atleast_1d, (v, a)), key=len)
    width = len(shorter)
    margins = {"full": (width - 1, width - 1), "same": (width // 2, (width - 1) // 2), "valid": (0, 0)}
    if mode not in margins or not width:
        raise ValueError("mode must be one of 'valid', 'same', or 'full'" if width else "the arrays cannot be empty")
    return sliding_window_view(np.pad(longer, margins[mode]), width) @ shorter[::-1]


def correlate(a: Any, v: Any, mode: str = "valid") -> Any:
    if len(v) > len(a):
        return correlate(v, a, mode)[::-1].conj()
    return convolve(a, np.conj(v)[::-1], mode)
