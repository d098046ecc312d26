"""`tf.logging` and `tf.get_logger`, on Python's own logging."""

import logging
import sys
from logging import DEBUG, ERROR, FATAL, INFO, WARNING

from ..resets import on_reset

__all__ = ["DEBUG", "ERROR", "FATAL", "INFO", "WARN", "debug", "error", "fatal", "get_verbosity", "info", "log"]
__all__ += ["set_verbosity", "warn", "warning"]

WARN = WARNING


class _ToStandardError(logging.Handler):
    """Whichever stream that is at the time."""

    def emit(self, record: logging.LogRecord) -> None:
        print(f"{record.levelname}:tensorflow:{record.getMessage()}", file=sys.stderr)


logger = logging.getLogger("tensorflow")
logger.addHandler(_ToStandardError())
logger.propagate = False

debug, info, warning, error, fatal, log = (
    getattr(logger, name) for name in ("debug", "info", "warning", "error", "critical", "log")
)
warn = warning
set_verbosity = logger.setLevel
get_verbosity = logger.getEffectiveLevel

on_reset(lambda: set_verbosity(logging.NOTSET))
