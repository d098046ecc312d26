"""Binomial and Poisson counts, by the published methods that NumPy uses, so that each takes the same draws."""

from collections.abc import Callable
from math import exp, floor, lgamma, log, sqrt

type Uniform = Callable[[], float]


def _by_inversion(uniform: Uniform, n: int, p: float) -> int:
    q = 1 - p
    bound = min(n, n * p + 10 * sqrt(n * p * q + 1))
    while True:
        count, chance, left = 0, exp(n * log(q)), uniform()
        while left > chance and count <= bound:
            count += 1
            left -= chance
            chance = (n - count + 1) * p * chance / (count * q)
        if count <= bound:
            return count


def _by_btpe(uniform: Uniform, n: int, p: float) -> int:
    """Kachitvichyanukul and Schmeiser, 1988: rejection under a triangle, parallelograms and exponential tails."""
    q, peak = 1 - p, n * p + p
    mode = floor(peak)
    triangle = floor(2.195 * sqrt(n * p * q) - 4.6 * q) + 0.5
    middle, height = mode + 0.5, 0.134 + 20.5 / (15.3 + mode)
    left, right = middle - triangle, middle + triangle
    left_rate, right_rate = (a * (1 + a / 2) for a in ((peak - left) / (peak - left * p), (right - peak) / (right * q)))
    body = triangle * (1 + 2 * height)
    with_left_tail = body + height / left_rate
    while True:
        u, v = uniform() * (with_left_tail + height / right_rate), uniform()
        if u <= triangle:
            return floor(middle - triangle * v + u)
        if u <= body:
            x = left + (u - triangle) / height
            count, v = floor(x), v * height + 1 - abs(mode - x + 0.5) / triangle
        elif u <= with_left_tail:
            count, v = floor(left + log(v) / left_rate), v * (u - body) * left_rate
        else:
            count, v = floor(right - log(v) / right_rate), v * (u - with_left_tail) * right_rate
        if 0 <= count <= n:
            ways = lgamma(mode + 1) + lgamma(n - mode + 1) - lgamma(count + 1) - lgamma(n - count + 1)
            if v <= exp(ways + (count - mode) * log(p / q)):
                return count


def binomial(uniform: Uniform, n: int, p: float) -> int:
    if n < 0 or not 0 <= p <= 1:
        raise ValueError("n < 0" if n < 0 else "p < 0, p > 1 or p is NaN")
    if p > 0.5:
        return n - binomial(uniform, n, 1 - p)
    return (_by_inversion if n * p <= 30 else _by_btpe)(uniform, n, p)


def poisson(uniform: Uniform, mean: float) -> int:
    if not mean >= 0:
        raise ValueError("lam < 0 or lam is NaN")
    if mean < 10:
        count, product = 0, uniform() if mean else 0
        while product > exp(-mean):
            count, product = count + 1, product * uniform()
        return count
    # Hörmann's transformed rejection, 1993.
    b = 0.931 + 2.53 * sqrt(mean)
    a = -0.059 + 0.02483 * b
    while True:
        u, v = uniform() - 0.5, uniform()
        margin = 0.5 - abs(u)
        count = floor((2 * a / margin + b) * u + mean + 0.43)
        if margin >= 0.07 and v <= 0.9277 - 3.6224 / (b - 2):
            return count
        if count >= 0 and (margin >= 0.013 or v <= margin):
            height = log(v) + log(1.1239 + 1.1328 / (b - 3.4)) - log(a / margin**2 + b)
            if height <= count * log(mean) - mean - lgamma(count + 1):
                return count
