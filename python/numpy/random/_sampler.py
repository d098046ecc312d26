"""What RandomState and Generator have in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat, starmap
from operator import index
from typing import Any

import numpy as np

from .. import _dtypes, _layout
from .._array import from_values
from . import _counts


def drawn(draw: Callable[..., Any], size: Any, *parameters: Any, dtype: Any = float) -> Any:
    """One draw for each element, with the parameters broadcast. Without a shape, it is a Python number."""
    if all(type(each) in (int, float) for each in parameters):
        if size is None:
            return draw(*parameters)
        shape = _layout.as_shape(size)
        values = starmap(draw, repeat(parameters, math.prod(shape)))
    else:
        arrays = [np.asarray(each) for each in parameters]
        shape = np.broadcast_shapes(*(each.shape for each in arrays)) if size is None else _layout.as_shape(size)
        values = starmap(draw, zip(*(np.broadcast_to(each, shape)._values() for each in arrays), strict=True))
    return from_values(list(values), shape, np.dtype(dtype)) if shape or size is not None else next(values)


def require_positive(name: str, value: Any) -> None:
    if value < 0 if isinstance(value, int | float) else np.any(np.less(value, 0)):
        raise ValueError(f"{name} < 0")


def _cumulative_picks(weights: Any, draws: Any) -> Any:
    totals = np.cumsum(weights)
    return np.searchsorted(totals / totals[-1], draws, "right")


class Sampler(ABC):
    _stream: Any

    @abstractmethod
    def _normal(self) -> float: ...

    @abstractmethod
    def _up_to(self, top: int, bits: Callable[[], int], width: int) -> Iterator[int]:
        """Endless numbers from 0 to `top`, which is not 0, out of draws of this many bits."""

    @abstractmethod
    def _distinct(self, population: int, count: int) -> Any: ...

    def _pieces(self, width: int) -> Iterator[int]:
        while True:
            word = self._stream.getrandbits(32)
            yield from (word >> shift & (1 << width) - 1 for shift in range(0, 32, width))

    def _wide_word(self) -> int:
        return int(self._stream.getrandbits(64))

    def _integers(self, low: Any, high: Any, size: Any, dtype: Any, is_closed: bool = False) -> Any:
        of = np.dtype(dtype)
        if of.kind not in "biu":
            raise TypeError(f"Unsupported dtype {of!r} for random integers")
        allowed, width = (range(2), 1) if of.kind == "b" else (_dtypes.integer_range(of), min(8 * of.itemsize, 32))
        bits = partial(self._stream.getrandbits, 32) if width == 32 else self._pieces(width).__next__

        def draws(first: Any, end: Any) -> Iterator[int]:
            start, last = int(first), int(end) - (not is_closed)
            if start > last:
                raise ValueError("low >= high" if start else "high <= 0")
            if start < allowed.start or last >= allowed.stop:
                raise ValueError(f"{'low' if start < allowed.start else 'high'} is out of bounds for {of}")
            source = (self._wide_word, 64) if last - start >= 2**32 else (bits, width)
            return map(start.__add__, self._up_to(last - start, *source)) if last > start else repeat(start)

        bounds = (0, low) if high is None else (low, high)
        if (
            all(isinstance(bound, int | np.integer) for bound in bounds)
            and size is not None
            and 0 not in _layout.as_shape(size)
        ):
            found = drawn(draws(*bounds).__next__, size, dtype=of)
        else:
            found = drawn(lambda first, end: next(draws(first, end)), size, *bounds, dtype=of)
        return of.type(found) if type(found) is int and dtype is not int else found

    def standard_normal(self, size: Any = None) -> Any:
        return drawn(self._normal, size)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        require_positive("scale", scale)
        normal = self._normal
        return drawn(lambda mean, spread: mean + spread * normal(), size, loc, scale)

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        require_positive("sigma", sigma)
        return drawn(lambda centre, spread: math.exp(centre + spread * self._normal()), size, mean, sigma)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        uniform = self._stream.random
        return drawn(lambda start, end: start + (end - start) * uniform(), size, low, high)

    def laplace(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        def draw(centre: float, spread: float) -> float:
            u = self._stream.random()
            return centre - spread * math.log(2 - u - u) if u >= 0.5 else centre + spread * math.log(u + u)

        require_positive("scale", scale)
        return drawn(draw, size, loc, scale)

    def _binomial(self, n: int, p: float) -> int:
        return _counts.binomial(self._stream.random, n, p) if n and p else 0

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        return drawn(self._binomial, size, n, p, dtype=int)

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        return drawn(partial(_counts.poisson, self._stream.random), size, lam, dtype=int)

    def multinomial(self, n: int, pvals: Any, size: Any = None) -> Any:
        chances = np.asarray(pvals, float).tolist()
        if math.fsum(chances[:-1]) > 1 + 1e-12:
            raise ValueError("sum(pvals[:-1]) > 1.0")
        result = np.zeros((*(() if size is None else _layout.as_shape(size)), len(chances)), int)
        for row in result.reshape(-1, len(chances)):
            left, rest = index(n), 1.0
            for at, chance in enumerate(chances[:-1]):
                row[at] = count = Sampler._binomial(self, left, min(chance / rest, 1)) if left else 0
                left, rest = left - count, rest - chance
            row[-1] = left
        return result

    def _order(self, count: int) -> list[int]:
        order, bits = list(range(count)), self._stream.getrandbits
        for last in range(count - 1, 0, -1):
            mask = (1 << last.bit_length()) - 1
            while (other := bits(32) & mask) > last:
                pass
            order[last], order[other] = order[other], order[last]
        return order

    def shuffle(self, x: Any) -> None:
        order = self._order(len(x))
        if isinstance(x, np.ndarray):
            x[...] = x[order]
        else:
            for at, item in enumerate([x[each] for each in order]):
                x[at] = item

    def permutation(self, x: Any) -> Any:
        a = np.arange(x) if isinstance(x, int | np.integer) else np.asarray(x)
        return a[self._order(len(a))]

    def _weighted(self, p: Any, population: int, size: Any, replace: bool) -> Any:
        weights = np.array(p, float)
        if weights.shape != (population,):
            raise ValueError("'a' and 'p' must have same size")
        if np.any(weights < 0):
            raise ValueError("probabilities are not non-negative")
        if not abs(math.fsum(weights.tolist()) - 1) <= math.sqrt(np.finfo(np.result_type(np.asarray(p), 1.0)).eps):
            raise ValueError("probabilities do not sum to 1")
        if replace:
            return _cumulative_picks(weights, drawn(self._stream.random, size))
        count = math.prod(size)
        if np.count_nonzero(weights) < count:
            raise ValueError("Fewer non-zero entries in p than size")
        found: list[int] = []
        while len(found) < count:
            weights[found] = 0
            found += dict.fromkeys(_cumulative_picks(weights, drawn(self._stream.random, count - len(found))).tolist())
        return found

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        items, shape = np.asarray(a), () if size is None else _layout.as_shape(size)
        population = len(items) if items.ndim else index(items)
        if population <= 0 and 0 not in shape:
            raise ValueError("'a' cannot be empty unless no samples are taken")
        if not replace and math.prod(shape) > population:
            raise ValueError("Cannot take a larger sample than population when 'replace=False'")
        if p is not None:
            picks = self._weighted(p, population, shape, replace)
        else:
            picks = (
                self._integers(population, None, shape, int)
                if replace
                else self._distinct(population, math.prod(shape))
            )
        picks = np.asarray(picks, int).reshape(shape)
        return items[picks] if items.ndim else picks.item() if size is None else picks
