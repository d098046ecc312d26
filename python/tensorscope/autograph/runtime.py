"""What converted code calls, as `ag__`. On anything but tensors in a graph, each does what Python would."""

from collections.abc import Callable, Sequence, Sized
from functools import partial, reduce
from types import BuiltinFunctionType
from typing import Any

from ..objects import Object
from ..traces import api, is_tensor
from .branches import build_choice, build_if
from .conversion import convert
from .loops import LoopOptions, build_loop
from .places import Attribute, Item, Local, Place, Result

__all__ = ["Attribute", "Item", "Local", "Result"]

Deferred = Callable[[], Any]


def _is_staged(value: Any) -> bool:
    return is_tensor(value) and not api("executingEagerly")()


def _is_dataset(value: Any) -> bool:
    return isinstance(value, Object) and isinstance(value, api("data.Dataset"))


def _nothing() -> None:
    pass


def if_exp(condition: Any, then: Deferred, otherwise: Deferred) -> Any:
    if _is_staged(condition):
        return build_choice(condition, then, otherwise)
    return then() if condition else otherwise()


def and_(first: Any, second: Deferred) -> Any:
    return if_exp(first, second, lambda: first)


def or_(first: Any, second: Deferred) -> Any:
    return if_exp(first, lambda: first, second)


def not_(value: Any) -> Any:
    return api("logicalNot")(value) if _is_staged(value) else not value


def if_stmt(
    condition: Any,
    then: Deferred,
    otherwise: Deferred,
    places: Sequence[Place],
    skipping: tuple[bool, bool],
    inputs: Sequence[Place] = (),
) -> None:
    if _is_staged(condition):
        build_if(condition, then, otherwise, places, skipping, inputs)
    elif condition:
        then()
    else:
        otherwise()


def while_stmt(
    test: Deferred, body: Deferred, places: Sequence[Place], stopped: Deferred, options: Deferred = LoopOptions
) -> None:
    def step(_index: Any = None) -> Any:
        body()
        return and_(not_(stopped()), test)

    goes_on = test()
    while not _is_staged(goes_on):
        if not goes_on:
            return
        goes_on = step()
    build_loop(goes_on, step, places, options())


def for_stmt(
    items: Any, body: Callable[[Any], None], places: Sequence[Place], stopped: Deferred, options: Deferred = LoopOptions
) -> None:
    if isinstance(items, Object) and not api("executingEagerly")():
        if is_tensor(items) or isinstance(items, api("RaggedTensor")):
            return _for_rows(items, body, places, stopped, options())
        if _is_dataset(items) or hasattr(type(items), "get_next_as_optional"):
            return _for_elements(items, body, places, stopped, options())
    for item in items:
        if_stmt(not_(stopped()), partial(body, item), _nothing, places, (False, True))
        if not _is_staged(has_stopped := stopped()):
            if has_stopped:
                break
        elif not isinstance(items, Sized | enumerate | zip):
            raise NotImplementedError(f"a tensor cannot end a loop over a {type(items).__name__}. Loop over tf.range")


def _for_rows(
    items: Any, body: Callable[[Any], None], places: Sequence[Place], stopped: Deferred, options: LoopOptions
) -> None:
    if items.shape.rank == 0:
        raise TypeError("a scalar tensor cannot be iterated over. For that many rounds, loop over tf.range(n)")
    count = api("shape")(items)[0] if is_tensor(items) else api("cast")(items.nrows(), "int32")

    def step(index: Any) -> Any:
        body(items[index])
        return and_(not_(stopped()), lambda: index + 1 < count)

    build_loop(count > 0, step, places, options)


def _for_elements(
    items: Any, body: Callable[[Any], None], places: Sequence[Place], stopped: Deferred, options: LoopOptions
) -> None:
    iterator = iter(items)

    def step(_index: Any) -> Any:
        element = iterator.get_next_as_optional()
        is_present = element.has_value()
        build_if(is_present, lambda: body(element.get_value()), _nothing, places, (False, True))
        return and_(not_(stopped()), lambda: is_present)

    build_loop(True, step, places, options)


def _length(value: Any) -> Any:
    if isinstance(value, api("TensorArray")):
        return value.size()
    is_unknown = is_tensor(value) and value.shape.rank != 0 and value.shape[0] is None
    return api("shape")(value)[0] if is_unknown else len(value)


def _number(dtype: str, value: Any) -> Any:
    return api("strings.toNumber" if value.dtype == "string" else "cast")(value, dtype)


_ON_TENSORS: dict[Any, Callable[..., Any]] = {
    range: lambda *bounds: api("range")(*bounds),
    int: partial(_number, "int32"),
    float: partial(_number, "float32"),
    min: lambda *values: reduce(api("minimum"), values) if values[1:] else api("reduceMin")(*values),
    max: lambda *values: reduce(api("maximum"), values) if values[1:] else api("reduceMax")(*values),
}
_ON_DATASETS: dict[Any, Callable[..., Any]] = {
    enumerate: lambda dataset, start=0: dataset.enumerate(start),
    zip: lambda *datasets: api("data.Dataset").zip(datasets),
    map: lambda function, dataset: dataset.map(function),
    filter: lambda function, dataset: dataset.filter(function),
}


def _call_builtin(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    if function in _ON_TENSORS and any(map(_is_staged, args)):
        function = _ON_TENSORS[function]
    elif function in _ON_DATASETS and any(map(_is_dataset, args)):
        function = _ON_DATASETS[function]
    return function(*args, **kwargs)


def callee(function: Any) -> Any:
    """What to call in place of `function`."""
    if function is len:
        return _length
    if type(function) in (type, BuiltinFunctionType):
        return partial(_call_builtin, function) if function in _ON_TENSORS or function in _ON_DATASETS else function
    return convert(function)
