"""The names of `keras` that only Python has, or that work otherwise there."""

from collections import UserDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NoReturn

from ..contexts import Context
from ..traces import api
from .subclasses import subclassing

_DATASETS = "boston_housing california_housing cifar10 cifar100 fashion_mnist imdb mnist reuters".split()


def _refuse_download(what: str, *_args: Any, **_kwargs: Any) -> NoReturn:
    raise ConnectionError(
        f"{what} downloads its data, and tensorscope's Python has no network. Put the file in the working folder "
        "(or drop it on the page), and read it with numpy.load or open"
    )


@contextmanager
def custom_object_scope(custom_objects: dict[str, Any]) -> Iterator[None]:
    """For `with`: configs and files may name these classes and functions."""
    entered = subclassing("enterCustomObjects", custom_objects)
    try:
        yield
    finally:
        entered["undo"]()


class _CustomObjects(UserDict[str, Any]):
    """What is added to it is registered."""

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, value)
        subclassing("register", name, value)


def get_custom_objects() -> _CustomObjects:
    """The custom objects that are known everywhere, by name. Add to it to register one."""
    return _CustomObjects(api("keras.saving.getCustomObjects")())


def register_keras_serializable(package: str = "Custom", name: str | None = None) -> Callable[[Any], Any]:
    """A decorator for a class or a function, so that configs and files that name it can be read."""

    def register(custom: Any) -> Any:
        api("keras.saving.registerKerasSerializable")(package, name)(custom)
        return custom

    return register


def shape(x: Any) -> tuple[Any, ...]:
    """Its sizes, with a scalar tensor for each that is not known yet."""
    return tuple(api("keras.ops.shape")(x))


def _floatx() -> Any:
    return api("keras.backend.floatx")()


def _set_value(x: Any, value: Any) -> None:
    x.assign(value)


_CUSTOM = {
    "custom_object_scope": custom_object_scope,
    "CustomObjectScope": custom_object_scope,
    "get_custom_objects": get_custom_objects,
    "register_keras_serializable": register_keras_serializable,
}

BY_MODULE: dict[str, dict[str, Any]] = {
    "keras": {"__version__": "3.15.1", "version": lambda: "3.15.1", "name_scope": partial(Context, "nameScope")},
    "keras.backend": {
        "concatenate": lambda tensors, axis=-1: api("concat")(tensors, axis),
        "constant": lambda value, dtype=None, shape=None: api("constant")(value, dtype or _floatx(), shape),
        "flatten": lambda x: api("reshape")(x, [-1]),
        "int_shape": lambda x: tuple(x.shape),
        "ndim": lambda x: len(x.shape),
        "set_value": _set_value,
        "variable": lambda value, dtype=None, name=None: api("Variable")(value, dtype=dtype or _floatx(), name=name),
    },
    "keras.config": {"backend": lambda: "tensorflow"},
    "keras.ops": {"shape": shape, "ndim": lambda x: len(x.shape)},
    "keras.saving": _CUSTOM,
    "keras.utils": _CUSTOM | {"get_file": partial(_refuse_download, "keras.utils.get_file")},
    "keras.datasets": {"__doc__": "Keras's data sets, which cannot be downloaded here."},
    **{
        f"keras.datasets.{name}": dict.fromkeys(
            ("load_data", "get_word_index"), partial(_refuse_download, f"keras.datasets.{name}")
        )
        for name in _DATASETS
    },
}
