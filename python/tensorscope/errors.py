"""`tf.errors`, and the exception for each of the library's errors."""

import builtins
from typing import Any


class OpError(Exception):
    """The base of the errors that running an op raises."""

    def __init__(self, node_def: Any = None, op: Any = None, message: str = "", *args: Any) -> None:
        super().__init__(node_def, op, message, *args)
        self.node_def = node_def
        self.op = op
        self.message = message

    def __str__(self) -> str:
        return self.message


# In the order of their codes, from 1.
_KINDS = """Cancelled Unknown InvalidArgument DeadlineExceeded NotFound AlreadyExists PermissionDenied
    ResourceExhausted FailedPrecondition Aborted OutOfRange Unimplemented Internal Unavailable DataLoss
    Unauthenticated""".split()

CLASSES: dict[str, type[OpError]] = {"OpError": OpError}
CLASSES |= {
    f"{kind}Error": type(f"{kind}Error", (OpError,), {"error_code": code}) for code, kind in enumerate(_KINDS, 1)
}
for _class in CLASSES.values():
    _class.__module__ = "tensorflow.python.framework.errors_impl"


class OperatorNotAllowedInGraphError(TypeError):
    """Python asked for the value of a tensor that has none yet."""


class UnhashableError(TypeError):
    """Python 3.14 rewords a plain TypeError from `__hash__`, and lessons print TensorFlow's."""


UnhashableError.__name__ = "TypeError"

# Lessons show these on purpose, and learners search for them.
_TENSORFLOWS_MESSAGES = {"ragged": "Can't convert non-rectangular Python sequence to Tensor."}


def exception_for(kind: str, message: str, reason: str | None = None) -> Exception:
    if reason in _TENSORFLOWS_MESSAGES:
        exception = exception_for(kind, _TENSORFLOWS_MESSAGES[reason])
        exception.add_note(message)
        return exception
    if kind in CLASSES:
        return CLASSES[kind](None, None, message)
    builtin: type[Exception] = getattr(builtins, kind, RuntimeError)
    return builtin(message)
