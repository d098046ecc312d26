"""`RandomState`, whose numbers NumPy promises never to change."""

from collections.abc import Callable, Iterator
from math import exp, log, sqrt
from typing import Any

import numpy as np

from .. import _layout
from .._subset import refuse
from . import _counts
from ._sampler import Sampler, drawn, require_positive
from ._streams import Twister


class RandomState(Sampler):
    def __init__(self, seed: Any = None) -> None:
        self._stream = Twister()
        self.seed(seed)

    def seed(self, seed: Any = None) -> None:
        self._stream.start(seed)
        self._is_seeded = seed is not None
        self._spare: float | None = None

    def get_state(self) -> tuple[Any, ...]:
        *words, position = self._stream.getstate()[1]
        return "MT19937", np.array(words, np.uint32), position, int(self._spare is not None), self._spare or 0.0

    def set_state(self, state: tuple[Any, ...]) -> None:
        _, words, position, has_spare, spare = state
        self._stream.setstate((3, (*map(int, words), position), None))
        self._spare = spare if has_spare else None

    def _normal(self) -> float:
        """Marsaglia's polar method, which makes two at a time."""
        spare, self._spare = self._spare, None
        if spare is not None:
            return spare
        uniform = self._stream.random
        while True:
            x: float = 2.0 * uniform() - 1.0
            y: float = 2.0 * uniform() - 1.0
            if 0.0 < (square := x * x + y * y) < 1.0:
                factor = sqrt(-2.0 * log(square) / square)
                self._spare = factor * x
                return factor * y

    def _up_to(self, top: int, bits: Callable[[], int], width: int) -> Iterator[int]:
        mask = (1 << top.bit_length()) - 1
        return filter(top.__ge__, map(mask.__and__, iter(bits, None)))

    def _wide_word(self) -> int:
        return int(self._stream.getrandbits(32) << 32 | self._stream.getrandbits(32))

    def _distinct(self, population: int, count: int) -> list[int]:
        return self._order(population)[:count]

    def _binomial(self, n: int, p: float) -> int:
        return _counts.binomial(self._stream.random, int(n), p)

    def _exponential(self) -> float:
        return -log(1.0 - self._stream.random())

    def _gamma(self, shape: float) -> float:
        if shape in (0, 1):
            return self._exponential() if shape else 0.0
        while shape < 1:
            u, v = self._stream.random(), self._exponential()
            shift = 0.0 if u <= 1 - shape else -log((1 - u) / shape)
            x: float = (1 - shape + shape * shift if shift else u) ** (1 / shape)
            if x <= v + shift:
                return x
        # Marsaglia and Tsang, 2000.
        scale = shape - 1 / 3
        while True:
            x = self._normal()
            if (v := 1 + 1 / sqrt(9 * scale) * x) > 0:
                cube, u = v * v * v, self._stream.random()
                if u < 1 - 0.0331 * x**4 or log(u) < 0.5 * x * x + scale * (1 - cube + log(cube)):
                    return scale * cube

    def _beta(self, a: float, b: float) -> float:
        if a <= 0 or b <= 0:
            raise ValueError("a <= 0" if a <= 0 else "b <= 0")
        if a > 1 or b > 1:
            x = self._gamma(a)
            return x / (x + self._gamma(b))
        # Jöhnk's method.
        while True:
            u, v = self._stream.random(), self._stream.random()
            x, y = u ** (1 / a), v ** (1 / b)
            if x + y <= 1:
                return x / (x + y) if x + y else exp(log(u) / a - np.logaddexp(log(u) / a, log(v) / b))

    def random_sample(self, size: Any = None) -> Any:
        return drawn(self._stream.random, size)

    random = random_sample

    def rand(self, *shape: int) -> Any:
        return self.random_sample(shape or None)

    def randn(self, *shape: int) -> Any:
        return self.standard_normal(shape or None)

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        return self._integers(low, high, size, dtype)

    def random_integers(self, low: Any, high: Any = None, size: Any = None) -> Any:
        first, last = (1, low) if high is None else (low, high)
        return self._integers(first, last, size, int, True)

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        if (a := np.asarray(a)).ndim > 1:
            raise ValueError("a must be 1-dimensional")
        return super().choice(a, size, replace, p)

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        require_positive("scale", scale)
        return drawn(lambda mean: mean * self._exponential(), size, scale)

    def gamma(self, shape: Any, scale: Any = 1.0, size: Any = None) -> Any:
        require_positive("shape", shape)
        require_positive("scale", scale)
        return drawn(lambda k, theta: theta * self._gamma(k), size, shape, scale)

    def chisquare(self, df: Any, size: Any = None) -> Any:
        return self.gamma(np.divide(df, 2), 2.0, size)

    def beta(self, a: Any, b: Any, size: Any = None) -> Any:
        return drawn(self._beta, size, a, b)

    def dirichlet(self, alpha: Any, size: Any = None) -> Any:
        parts = self.gamma(alpha, size=(*(() if size is None else _layout.as_shape(size)), len(alpha)))
        return parts * (1 / parts.cumsum(-1)[..., -1:])

    def multivariate_normal(self, mean: Any, cov: Any, size: Any = None) -> Any:
        mean, cov = np.asarray(mean, float), np.asarray(cov, float)
        if mean.ndim != 1 or cov.shape != mean.shape * 2:
            raise ValueError("mean must be 1 dimensional, and cov must be square and of the same length")
        variances, axes = np.diag(cov), np.eye(len(mean))
        if np.any(cov != np.diag(variances)) or np.any(np.diff(variances) > 0):
            if self._is_seeded:
                # NumPy's numbers then depend on the signs that its LAPACK gives to singular vectors.
                refuse("multivariate_normal after a seed, unless cov is diagonal and does not increase,")
            _, variances, axes = np.linalg.svd(cov)
        draws = self.standard_normal((*(() if size is None else _layout.as_shape(size)), len(mean)))
        return draws @ (np.sqrt(variances)[:, None] * axes) + mean
