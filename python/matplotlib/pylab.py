"""The names of `pyplot` and of NumPy together."""

from numpy import *  # noqa: F403

from .pyplot import *  # noqa: F403
