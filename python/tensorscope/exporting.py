"""`tf.saved_model.save`, which must show the library the traces of Python's tf.functions."""

import inspect
from typing import Any

from .concrete import ConcreteFunction
from .functions import Function
from .nest import map_structure
from .traces import api, tracing


def _exportable(function: Any) -> Any:
    """A function with an input signature is traced now."""
    if not isinstance(function, Function | ConcreteFunction):
        return function
    is_declared = isinstance(function, ConcreteFunction) or function.input_signature is not None
    if isinstance(function, Function) and is_declared:
        function.get_concrete_function()
    traces = function.traces if isinstance(function, Function) else [function]
    names = [spec.name for trace in traces[:1] for spec in trace.specs]
    return tracing("exportable", [trace.in_library for trace in traces], names, is_declared)


def save(obj: Any, export_dir: Any, signatures: Any = None, options: Any = None) -> None:
    """Writes a module's variables and tf.functions, or a Keras model, as a SavedModel. `options` are ignored."""
    for module in [obj, *obj.submodules] if isinstance(obj, api("Module")) else []:
        for name in dir(module) if not isinstance(module, api("keras.Layer")) else []:
            if isinstance(inspect.getattr_static(module, name, None), Function | ConcreteFunction):
                tracing("attach", module, name, _exportable(getattr(module, name)))
    api("savedModel.save")(obj, export_dir, map_structure(_exportable, signatures))


BY_MODULE: dict[str, dict[str, Any]] = {"saved_model": {"save": save}}
