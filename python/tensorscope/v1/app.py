"""`tf.app`."""

import sys
from collections.abc import Callable
from typing import Any, NoReturn

from .flags import FLAGS

__all__ = ["run"]


def run(main: Callable[[list[str]], Any] | None = None, argv: list[str] | None = None) -> NoReturn:
    """Parses the flags, calls `main` with the other arguments, and exits."""
    sys.exit((main or sys.modules["__main__"].main)(FLAGS(argv or sys.argv)))
