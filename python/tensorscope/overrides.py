"""The names that Python has in place of the library's, or beside them."""

from functools import partial
from importlib import import_module
from typing import Any

from . import (  # noqa: F401
    composites,
    datasets,
    decorators,
    dtypes,
    errors,
    exporting,
    files,
    functions,
    keras,
    nest,
    printing,
    saving,
    tensors,
    threads,
)
from .autograph import names as autograph
from .contexts import Context, NameScope
from .objects import library
from .shapes import TensorShape
from .v1 import graphs, sessions  # noqa: F401
from .v1.placement import Device

_DTYPES: dict[str, Any] = {name: dtypes.named(name) for name in dtypes.NAMES}
_DTYPES |= {
    "half": _DTYPES["float16"],
    "double": _DTYPES["float64"],
    "DType": dtypes.DType,
    "as_dtype": dtypes.as_dtype,
}

BY_MODULE: dict[str, dict[str, Any]] = {
    "": {
        **_DTYPES,
        **decorators.NAMES,
        "print": printing.print_tensors,
        "__version__": "2.19.1",
        "get_logger": lambda: import_module("tensorscope.v1.logs").logger,
        "newaxis": None,
        "TensorShape": TensorShape,
        "EagerTensor": tensors.EagerTensor,
        "name_scope": NameScope,
        "type_spec_from_value": composites.type_spec_from_value,
        "control_dependencies": partial(Context, "controlDependencies"),
        "init_scope": partial(Context, "initScope"),
        "device": Device,
    },
    "dtypes": _DTYPES,
    "train": {"list_variables": saving.list_variables},
    "nest": nest.NAMES,
    "io.gfile": files.NAMES,
    # Ops always give the same results for the same inputs and seeds.
    "config.experimental": {"enable_op_determinism": lambda: None},
    "config.threading": threads.NAMES,
    "keras": {"Variable": library("Variable")},
    "errors": {**errors.CLASSES, "OperatorNotAllowedInGraphError": errors.OperatorNotAllowedInGraphError},
}
"""By the path below `tensorflow`. Those of a module hold for its twin below `compat.v1` too."""

for _topic in (autograph, exporting, functions, keras):
    for _path, _names in _topic.BY_MODULE.items():
        BY_MODULE[_path] = BY_MODULE.get(_path, {}) | _names


def of_module(path: str) -> dict[str, Any]:
    twin = path.removeprefix("compat.v1").removeprefix(".")
    return BY_MODULE.get(twin, {}) | BY_MODULE.get(path, {})
