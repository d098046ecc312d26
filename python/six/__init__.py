"""The commonest names of Six, which comes with TensorFlow, for lessons that also ran in Python 2."""

from collections.abc import Iterator, Mapping

from . import moves

__all__ = ["moves"]

PY2, PY3 = False, True
string_types, integer_types, text_type, binary_type = (str,), (int,), str, bytes


def iteritems[K, V](mapping: Mapping[K, V]) -> Iterator[tuple[K, V]]:
    return iter(mapping.items())


def iterkeys[K, V](mapping: Mapping[K, V]) -> Iterator[K]:
    return iter(mapping)


def itervalues[K, V](mapping: Mapping[K, V]) -> Iterator[V]:
    return iter(mapping.values())
