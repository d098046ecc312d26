"""The worker that the program runs in."""

from functools import partial

from .. import host
from ..objects import call_method

FILENAME = "program.py"

tell = partial(call_method, host.root("playground"))
"""Calls one of the worker's functions by name."""
