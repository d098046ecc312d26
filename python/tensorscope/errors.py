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


_KINDS = """Aborted AlreadyExists Cancelled DataLoss DeadlineExceeded FailedPrecondition Internal InvalidArgument
    NotFound OutOfRange PermissionDenied ResourceExhausted Unauthenticated Unavailable Unimplemented Unknown"""

CLASSES: dict[str, type[OpError]] = {"OpError": OpError}
CLASSES |= {f"{kind}Error": type(f"{kind}Error", (OpError,), {}) for kind in _KINDS.split()}
for _class in CLASSES.values():
    _class.__module__ = "tensorflow.python.framework.errors_impl"


class OperatorNotAllowedInGraphError(TypeError):
    """Python asked for the value of a tensor that has none yet."""


def exception_for(kind: str, message: str) -> Exception:
    if kind in CLASSES:
        return CLASSES[kind](None, None, message)
    builtin: type[Exception] = getattr(builtins, kind, RuntimeError)
    return builtin(message)
