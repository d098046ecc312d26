"""`Generator` and `default_rng`."""

from collections.abc import Callable, Iterator
from functools import partial
from math import exp, log1p
from typing import Any

import numpy as np

from .._subset import lacks, refuse
from ._sampler import Sampler, drawn
from ._streams import PCG64
from ._ziggurat import WIDTHS

_TAIL = WIDTHS[-1]


def _density(x: float) -> float:
    return exp(-0.5 * x * x)


class Generator(Sampler):
    def __init__(self, bit_generator: PCG64) -> None:
        self._stream = self.bit_generator = bit_generator

    def __getattr__(self, name: str) -> Any:
        raise lacks("'Generator' object", name, dir(type(self)))

    def _in_tail(self) -> float:
        while True:
            x, y = -log1p(-self._stream.random()) / _TAIL, -log1p(-self._stream.random())
            if 2 * y > x * x:
                return _TAIL + x

    def _normal(self) -> float:
        uniform = self._stream.random
        while True:
            bits = self._wide_word()
            layer, fraction = bits & 255, bits >> 9 & 2**52 - 1
            x, inner = fraction / 2**52 * WIDTHS[layer], 0.0 if layer == 1 else WIDTHS[layer - 1]
            if x >= inner and not layer:
                return -self._in_tail() if fraction >> 8 & 1 else self._in_tail()
            if x < inner or (_density(inner) - (floor := _density(WIDTHS[layer]))) * uniform() + floor < _density(x):
                return -x if bits >> 8 & 1 else x

    def _up_to(self, top: int, bits: Callable[[], int], width: int) -> Iterator[int]:
        """Lemire's method, 2019."""
        while True:
            value, leftover = divmod(bits() * (top + 1), 1 << width)
            if leftover >= (1 << width) % (top + 1):
                yield value

    def _distinct(self, population: int, count: int) -> list[int]:
        def up_to(top: int) -> int:
            return top and next(self._up_to(top, partial(self._stream.getrandbits, 32), 32))

        if population > 10000 and count > population // 50:
            picks, unmoved = list(range(population)), max(population - count, 1)
        else:
            # Floyd's method.
            found: dict[int, None] = {}
            for top in range(population - count, population):
                found[top if (pick := up_to(top)) in found else pick] = None
            picks, unmoved = list(found), 1
        for last in reversed(range(unmoved, len(picks))):
            other = up_to(last)
            picks[last], picks[other] = picks[other], picks[last]
        return picks[len(picks) - count :]

    def random(self, size: Any = None, dtype: Any = float) -> Any:
        if np.dtype(dtype) == np.float32:
            return drawn(lambda: (self._stream.getrandbits(32) >> 8) / 2**24, size, dtype=dtype)
        return drawn(self._stream.random, size)

    def standard_normal(self, size: Any = None, dtype: Any = float) -> Any:
        if np.dtype(dtype) != np.float64:
            refuse(f"standard_normal with dtype={np.dtype(dtype)}")
        return super().standard_normal(size)

    def integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = "int64", endpoint: bool = False
    ) -> Any:
        return self._integers(low, high, size, dtype, endpoint)


def default_rng(seed: Any = None) -> Generator:
    return seed if isinstance(seed, Generator) else Generator(seed if isinstance(seed, PCG64) else PCG64(seed))
