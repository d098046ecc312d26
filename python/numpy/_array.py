"""`ndarray`: a shape and steps over storage that views share. Most of its methods are the functions of their names."""

import builtins
from collections.abc import Iterator, Sequence
from math import prod
from operator import index
from typing import Any

import numpy as np

from . import _dtypes, _layout, _native
from ._layout import Shape
from ._operators import ARITHMETIC, Operators, delegated, in_place
from ._scalars import stored
from ._subset import lacks, refuse, require_c_order

_BLANKS = {"O": None, "U": "", "S": b""}


class ndarray(Operators):
    __module__ = "numpy"
    __slots__ = ("dtype", "base", "_shape", "_steps", "_items", "_address", "_offset", "_is_writeable", "__weakref__")
    __hash__ = None  # type: ignore[assignment]

    dtype: _dtypes.dtype
    base: "ndarray | None"
    _shape: Shape
    _steps: Shape
    _items: Any
    """All of the storage: a memoryview of numbers, or a list."""
    _address: int
    _offset: int
    _is_writeable: bool

    def __new__(cls, shape: Any, dtype: Any = float) -> "ndarray":
        return blank(_layout.as_shape(shape), _dtypes.dtype(dtype)).view(cls)

    def _view(self, shape: Shape, steps: Shape, offset: int, kind: Any = None) -> "ndarray":
        view: ndarray = object.__new__(kind or type(self))
        view.dtype, view._items, view._address = self.dtype, self._items, self._address
        view._shape, view._steps, view._offset = shape, steps, offset
        view.base = self if self.base is None else self.base
        view._is_writeable = self._is_writeable
        return view

    def _alike(self, result: "ndarray") -> Any:
        """Gives a result the class of this array."""
        return result if type(self) is ndarray else result.view(type(self))

    @property
    def _start(self) -> int:
        return self._address + self._offset * self.dtype.itemsize

    def _packed(self) -> "ndarray":
        return self if _layout.is_packed(self._shape, self._steps) else self.copy()

    def _values(self) -> list[Any]:
        """As Python's values, in row-major order."""
        if self.dtype.is_listed:
            return [self._items[at] for at in _layout.positions(self._offset, self._shape, self._steps)]
        packed = self._packed()
        return list(packed._items[packed._offset : packed._offset + self.size])

    def _memory(self) -> memoryview:
        """The bytes of a packed array."""
        if self.dtype.is_listed:
            refuse(f"the memory of an array of dtype {self.dtype}")
        start = self._offset * self.dtype.itemsize
        return memoryview(self._items.obj).cast("B")[start : start + self.nbytes]

    def _require_writeable(self) -> None:
        if not self._is_writeable:
            raise ValueError("assignment destination is read-only")

    def _assign(self, source: "ndarray") -> None:
        """Broadcasts and casts."""
        self._require_writeable()
        if source.dtype is not self.dtype:
            source = source.astype(self.dtype)
        elif source._address == self._address:
            source = source.copy()
        shape, steps = source._shape, source._steps
        while len(shape) > len(self._shape) and shape[0] == 1:
            shape, steps = shape[1:], steps[1:]
        steps = _layout.broadcast_steps(shape, steps, self._shape)
        if not self.dtype.is_listed:
            return _native.move(self, source, steps)
        values = source._view(self._shape, steps, source._offset, ndarray)._values()
        for at, value in zip(_layout.positions(self._offset, self._shape, self._steps), values, strict=True):
            self._items[at] = value

    @property
    def shape(self) -> Shape:
        return self._shape

    @shape.setter
    def shape(self, shape: Any) -> None:
        view = self.reshape(shape)
        if view._items is not self._items:
            raise AttributeError("Incompatible shape for in-place modification. Use `.reshape()` to make a copy")
        self._shape, self._steps = view._shape, view._steps

    @property
    def ndim(self) -> int:
        return len(self._shape)

    @property
    def size(self) -> int:
        return prod(self._shape)

    @property
    def itemsize(self) -> int:
        return self.dtype.itemsize

    @property
    def nbytes(self) -> int:
        return prod(self._shape) * self.dtype.itemsize

    @property
    def strides(self) -> Shape:
        size = self.dtype.itemsize
        return tuple([step * size for step in self._steps])

    @property
    def T(self) -> "ndarray":
        return self._view(self._shape[::-1], self._steps[::-1], self._offset)

    @property
    def flat(self) -> Any:
        return np.flatiter(self)

    @flat.setter
    def flat(self, values: Any) -> None:
        np.flatiter(self)[:] = values

    tofile = delegated("_tofile")
    flags = property(delegated("_flags"))
    real = property(delegated("real"))
    imag = property(delegated("imag"))
    mT = property(delegated("matrix_transpose"))

    def setflags(self, write: bool) -> None:
        self._is_writeable = bool(write)

    def view(self, dtype: Any = None, type: Any = None) -> "ndarray":
        if isinstance(dtype, builtins.type) and issubclass(dtype, ndarray):
            dtype, type = None, dtype
        view = self._view(self._shape, self._steps, self._offset, type)
        if dtype is None or (new := _dtypes.dtype(dtype)) is self.dtype:
            return view
        if new.is_listed or self.dtype.is_listed:
            refuse("a view of text or objects under another dtype")
        if new.itemsize != self.itemsize:
            spans = [self._offset, *self._steps[:-1], *self._shape[-1:]]
            if self._steps[-1:] != (1,) or any(span * self.itemsize % new.itemsize for span in spans):
                raise ValueError(
                    "To change to a dtype of a different size, the last axis must be contiguous and divisible"
                )
            view._offset, *steps, last = (span * self.itemsize // new.itemsize for span in spans)
            view._shape, view._steps = (*self._shape[:-1], last), (*steps, 1)
        view.dtype, view._items = new, _native.items_in(self._items.obj, new)
        return view

    def copy(self, order: str = "C") -> Any:
        require_c_order(order)
        if self.dtype.is_listed:
            return self._alike(holding(self._values(), self._shape, self.dtype))
        result = blank(self._shape, self.dtype)
        _native.move(result, self, self._steps)
        return self._alike(result)

    def astype(
        self, dtype: Any, order: str = "K", casting: str = "unsafe", subok: bool = True, copy: bool = True
    ) -> Any:
        old, new = self.dtype, _dtypes.dtype(dtype)
        require_c_order(order)
        if not _dtypes.can_cast(old, new, casting):
            raise TypeError(f"Cannot cast array data from {old!r} to {new!r} according to the rule '{casting}'")
        if new is old:
            return self.copy() if copy else self
        if old.is_listed or new.is_listed:
            if not new.itemsize and old.kind != "O":
                new = _dtypes.text_dtype(new.kind, _dtypes.text_length(old))
            values = self._values() if new.kind == "O" else list(map(old.type._of, self._values()))
            return self._alike(from_values(values, self._shape, new))
        # The engine stops a float at the ends of a narrow integer's range, where NumPy wraps it.
        wraps = old.kind == "f" and new.kind in "iu" and new.itemsize < 8
        result = blank(self._shape, new)
        _native.compute("Identity", [(self, _dtypes.INT64 if wraps else new)], [result])
        return self._alike(result)

    def reshape(self, *shape: Any, order: str = "C") -> "ndarray":
        wanted = _layout.resolved_shape(_layout.as_integers(shape[0] if len(shape) == 1 else shape), self.size)
        if order == "F":
            return self.T.reshape(wanted[::-1]).T
        if order != "C" and not (order == "A" and _layout.is_packed(self._shape, self._steps)):
            refuse(f"order={order!r} for this array")
        steps = _layout.reshaped_steps(self._shape, self._steps, wanted)
        return self.copy().reshape(wanted) if steps is None else self._view(wanted, steps, self._offset)

    def ravel(self, order: str = "C") -> "ndarray":
        if order in ("K", "A") and not _layout.is_packed(self._shape, self._steps):
            refuse(f"order={order!r} for an array that is not contiguous")
        return (self.T if order == "F" else self)._packed().reshape(-1)

    def flatten(self, order: str = "C") -> Any:
        return self.ravel(order).copy()

    def transpose(self, *axes: Any) -> "ndarray":
        if not axes or axes[0] is None:
            return self.T
        order = _layout.as_axes(axes[0] if len(axes) == 1 else axes, self.ndim)
        if len(order) != self.ndim:
            raise ValueError("axes don't match array")
        return self._permuted(order)

    def _permuted(self, order: Sequence[int]) -> "ndarray":
        return self._view(tuple([self._shape[i] for i in order]), tuple([self._steps[i] for i in order]), self._offset)

    def fill(self, value: Any) -> None:
        self._assign(from_values([value], (), self.dtype))

    def sort(self, axis: int = -1, kind: str | None = None) -> None:
        self._assign(np.sort(self, axis, kind))

    def tolist(self) -> Any:
        nested = self._values()
        for axis in range(self.ndim - 1, 0, -1):
            size = self._shape[axis]
            nested = [nested[i * size : (i + 1) * size] for i in range(prod(self._shape[:axis]))]
        return nested if self._shape else nested[0]

    def item(self, *at: Any) -> Any:
        if at:
            key = at[0] if len(at) == 1 else at
            value = self[key] if isinstance(key, tuple) else self.flat[key]
            return value if self.dtype.kind == "O" else value.item()
        if self.size != 1:
            raise ValueError("can only convert an array of size 1 to a Python scalar")
        return self._items[self._offset]

    def tobytes(self, order: str = "C") -> bytes:
        return bytes(self.ravel(order)._memory())

    def __buffer__(self, _flags: int) -> memoryview:
        memory: Any = self._packed()._memory()
        typed: memoryview = memory.cast(self.dtype.char, self._shape) if self.size else memory
        return typed if self._is_writeable and self._packed() is self else typed.toreadonly()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array(self, dtype, copy=copy)

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int and self._shape and -self._shape[0] <= key < self._shape[0]:
            return self._row(key % self._shape[0])
        return np._indexing.read(self, key)

    def _row(self, at: int) -> Any:
        offset = self._offset + at * self._steps[0]
        if len(self._shape) == 1:
            return self.dtype.type._of(self._items[offset])
        return self._view(self._shape[1:], self._steps[1:], offset)

    def __setitem__(self, key: Any, value: Any) -> None:
        np._indexing.write(self, key, value)

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("len() of unsized object")
        return self._shape[0]

    def __iter__(self) -> Iterator[Any]:
        if not self._shape:
            raise TypeError("iteration over a 0-d array")
        return map(self._row, range(self._shape[0]))

    def __contains__(self, value: Any) -> bool:
        return bool(np.any(self == value))

    def __bool__(self) -> bool:
        if self.size != 1:
            which = "array with more than one element" if self.size else "empty array"
            raise ValueError(f"The truth value of an {which} is ambiguous. Use a.any() or a.all()")
        return bool(self.item())

    def _only(self) -> Any:
        if self.size != 1:
            raise TypeError("only length-1 arrays can be converted to Python scalars")
        return self.item()

    def __int__(self) -> int:
        return int(self._only())

    def __float__(self) -> float:
        return float(self._only())

    def __complex__(self) -> complex:
        return complex(self._only())

    def __index__(self) -> int:
        if self._shape or self.dtype.kind not in "iu":
            raise TypeError("only integer scalar arrays can be converted to a scalar index")
        return index(self.item())

    def __copy__(self) -> Any:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (type(self), self._values(), self._shape, self.dtype)

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if self._shape else format(self.item(), spec)

    def __str__(self) -> str:
        return str(np.array_str(self))

    def __repr__(self) -> str:
        return str(np.array_repr(self))

    def __getattr__(self, name: str) -> Any:
        if name in _LEFT_OUT:
            raise lacks("'numpy.ndarray' object", name, [])
        raise AttributeError(f"'numpy.ndarray' object has no attribute '{name}'")


_LEFT_OUT = "byteswap ctypes data device dump dumps getfield partition resize setfield tostring".split()
for (
    _name
) in """all any argmax argmin argpartition argsort choose clip conj conjugate cumprod cumsum diagonal dot max mean
    min nonzero prod ptp put repeat round searchsorted squeeze std sum swapaxes take trace var""".split():
    setattr(ndarray, _name, delegated(_name))
for _operator in ARITHMETIC.keys() - {"divmod", "matmul"}:
    setattr(ndarray, f"__i{_operator}__", in_place(ARITHMETIC[_operator]))


def holding(items: Any, shape: Shape, of: _dtypes.dtype, address: int = 0) -> ndarray:
    a = object.__new__(ndarray)
    a.dtype, a._items, a._address, a._offset = of, items, address, 0
    a._shape, a._steps, a.base, a._is_writeable = shape, _layout.packed_steps(shape), None, True
    return a


def blank(shape: Shape, of: _dtypes.dtype) -> ndarray:
    """Of zeros, empty texts or Nones."""
    if of.is_listed:
        return holding([_BLANKS[of.kind]] * prod(shape), shape, of if of.itemsize else _dtypes.text_dtype(of.kind, 1))
    items, address = _native.allocate(prod(shape), of)
    return holding(items, shape, of, address)


def from_values(values: Any, shape: Shape, of: _dtypes.dtype) -> ndarray:
    """From a flat sequence of Python's values or scalars."""
    if of.is_listed:
        values = [stored(value, of) for value in values]
        return holding(values, shape, of if of.itemsize else _dtypes.text_dtype(of.kind, max([1, *map(len, values)])))
    a = blank(shape, of)
    if not _native.fill(a._items, values, of):
        for at, value in enumerate(values):
            a._items[at] = stored(value, of)
    return a


def _restored(kind: type, values: list[Any], shape: Shape, of: _dtypes.dtype) -> ndarray:
    return from_values(values, shape, of).view(kind)


def computed(op: str, inputs: Any, shape: Shape, of: _dtypes.dtype, **attrs: Any) -> ndarray:
    """The one result of the engine's op. `inputs` are pairs of an array and the dtype to cast it to."""
    result = blank(shape, of)
    if 0 not in shape:
        _native.compute(op, inputs, [result], **attrs)
    return result


def unwrapped(a: ndarray) -> Any:
    """A scalar in place of an array with no axes."""
    return a if a._shape else a.dtype.type._of(a._items[a._offset])
