"""The state of an LSTM cell. It is Python's own tuple, so that it can be a key of `feed_dict`."""

from typing import Any, NamedTuple

from .. import codec

__all__ = ["LSTMStateTuple"]


class LSTMStateTuple(NamedTuple):
    c: Any
    h: Any


# The codec gives a named tuple back as the class that it last saw with those fields.
codec.encode(LSTMStateTuple(None, None))
