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


_OPS_OF_OPERATORS = {"add": "AddV2", "sub": "Sub", "mul": "Mul", "pow": "Pow", "matmul": "MatMul"}
_C_NAMES = {"float16": "half", "float32": "float", "float64": "double"}


def for_operands(error: OpError, operator: str, first: str, second: str) -> OpError:
    """Mixing dtypes is the mistake that lessons print most, so it gets TensorFlow's words before ours."""
    op = _OPS_OF_OPERATORS.get(operator)
    if op and first != second:
        error.add_note(error.message)
        error.message = (
            f"cannot compute {op} as input #1(zero-based) was expected to be a {_C_NAMES.get(first, first)} tensor "
            f"but is a {_C_NAMES.get(second, second)} tensor [Op:{op}] name: "
        )
    return error
