"""Python 3's own names, where Six lists them."""

import pickle as cPickle  # noqa: N812
import queue
import sys
import urllib.parse
import urllib.request
from builtins import filter, input, map, range, zip  # noqa: UP029
from functools import reduce
from io import StringIO

__all__ = ["StringIO", "cPickle", "filter", "input", "map", "queue", "range", "reduce", "urllib", "xrange", "zip"]

xrange = range

sys.modules.update(
    {"six.moves.cPickle": cPickle, "six.moves.urllib": urllib, "six.moves.urllib.request": urllib.request}
)
