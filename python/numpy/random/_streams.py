"""The two sources of bits, seeded as NumPy seeds them."""

import os
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from .._subset import refuse

_WORD = 2**32 - 1


class Twister(random.Random):
    """MT19937. Python's generator is the same one, down to how it makes a float. Only the seeding differs."""

    def start(self, seed: Any) -> None:
        if seed is None:
            return self.seed()
        key = np.asarray(seed)
        if key.dtype.kind not in "biuO":
            raise TypeError(f"Cannot cast scalar from {key.dtype!r} to dtype('int64') according to the rule 'safe'")
        words = [int(word) for word in key.flat]
        if not words or not all(0 <= word <= _WORD for word in words):
            raise ValueError("Seed must be between 0 and 2**32 - 1")
        if isinstance(seed, list | tuple) or len(words) > 1:
            if len(words) > 1 and not words[-1]:
                refuse("a seed that is a sequence ending in zero")
            return self.seed(sum(word << 32 * at for at, word in enumerate(words)))
        for at in range(1, 624):
            words.append((1812433253 * (words[-1] ^ words[-1] >> 30) + at) & _WORD)
        self.setstate((3, (*words, 624), None))


def _hasher(constant: int, factor: int) -> Callable[[int], int]:
    def hashed(value: int) -> int:
        nonlocal constant
        value ^= constant
        constant = constant * factor & _WORD
        value = value * constant & _WORD
        return value ^ value >> 16

    return hashed


def _seed_words(seed: Any) -> list[int]:
    """The four 64-bit words that NumPy's SeedSequence makes of a seed."""
    entropy = []
    for number in np.asarray(int.from_bytes(os.urandom(16)) if seed is None else seed, object).flat:
        if not hasattr(number, "__index__") or number < 0:
            raise ValueError(f"a seed must be made of integers that are not negative, but is {seed!r}")
        entropy += [int(number) >> shift & _WORD for shift in range(0, int(number).bit_length() or 1, 32)]
    hashed = _hasher(0x43B0D7E5, 0x931E8875)
    pool = [hashed(word) for word in [*entropy, 0, 0, 0, 0][:4]]

    def mix(into: int, word: int) -> None:
        mixed = (0xCA01F9DD * pool[into] - 0x4973F715 * hashed(word)) & _WORD
        pool[into] = mixed ^ mixed >> 16

    for source in range(max(4, len(entropy))):
        for into in range(4):
            if into != source:
                mix(into, pool[source] if source < 4 else entropy[source])
    halves = list(map(_hasher(0x8B51F9DD, 0x58F38DED), pool * 2))
    return [low | high << 32 for low, high in zip(halves[::2], halves[1::2], strict=True)]


class PCG64:
    """O'Neill's permuted congruential generator, with 128 bits of state."""

    def __init__(self, seed: Any = None) -> None:
        words = _seed_words(seed)
        self._increment = (words[2] << 64 | words[3]) << 1 | 1
        self._state = self._increment + (words[0] << 64 | words[1])
        self._spare: int | None = None
        self._next()

    def _next(self) -> int:
        self._state = state = (self._state * 0x2360ED051FC65DA44385DF649FCCF645 + self._increment) % 2**128
        folded, turn = (state >> 64 ^ state) % 2**64, state >> 122
        return (folded >> turn | folded << 64 - turn) % 2**64

    def random(self) -> float:
        return (self._next() >> 11) / 2**53

    def getrandbits(self, width: int) -> int:
        """32 or 64 of them."""
        if width == 64:
            return self._next()
        word, self._spare = self._spare, None
        if word is None:
            self._spare, word = divmod(self._next(), 2**32)
        return word
