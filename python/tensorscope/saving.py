"""Where saving and restoring differ in Python. The library's promises arrive as their values: see js/python/host.ts."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .dtypes import DType, named
from .objects import call_method, extends, library


def _dropping_result(mixin: type, name: str) -> Callable[..., None]:
    """JavaScript also gives the file's bytes, or the names that were not used."""

    def method(self: Any, *args: Any, **kwargs: Any) -> None:
        getattr(super(mixin, self), name)(*args, **kwargs)

    method.__name__ = name
    return method


@extends("Model")
class _Model:
    pass


for _name in ("save", "save_weights"):
    setattr(_Model, _name, _dropping_result(_Model, _name))


@extends("Checkpoint")
class _Checkpoint:
    def __init__(self, root: Any = None, **objects: Any) -> None:
        # As one dict, since these names go into the file and must keep their spelling.
        initialise: Any = super().__init__
        initialise(objects if root is None else {"root": root, **objects})


def _refuse_others(caller: str, options: dict[str, Any], harmless: set[str], defaults: dict[str, Any]) -> None:
    for key, value in options.items():
        if key not in harmless | set(defaults):
            raise TypeError(f"{caller}() got an unexpected keyword argument '{key}'")
        if key in defaults and value != defaults[key]:
            raise NotImplementedError(f"{caller}: tensorscope supports only {key}={defaults[key]!r}, not {value!r}")


# These change how files are laid out or ops are named, and not what a restore gives.
_SAVER_HARMLESS = {"name", "restore_sequentially", "save_relative_paths", "sharded", "write_version"}
_SAVER_DEFAULTS = {"reshape": False, "pad_step_number": False}
_SAVER_DEFAULTS |= {"allow_empty": False, "defer_build": False}
_SAVE_DEFAULTS = {"latest_filename": None, "meta_graph_suffix": "meta", "write_state": True}


@extends("Saver")
class _Saver:
    """Writes TensorFlow's own files."""

    _handle: int

    def __init__(
        self, var_list: Any = None, reshape: bool = False, *, max_to_keep: int | None = 5, **options: Any
    ) -> None:
        if options.pop("keep_checkpoint_every_n_hours", None):
            print("tensorscope's Saver ignores keep_checkpoint_every_n_hours.", file=sys.stderr)
        _refuse_others("Saver", options | {"reshape": reshape}, _SAVER_HARMLESS, _SAVER_DEFAULTS)
        initialise: Any = super().__init__
        self._kept = slice(-(max_to_keep or 0), None)
        self._saved: list[str] = []
        initialise(var_list=var_list, max_to_keep=max_to_keep or 0, write_version=2)

    def save(
        self, sess: Any, save_path: str, global_step: Any = None, *, write_meta_graph: bool = True, **options: Any
    ) -> Any:
        _refuse_others("Saver.save", options, {"strip_default_attrs"}, _SAVE_DEFAULTS)
        path = call_method(self._handle, "save", sess, save_path, global_step)
        self._saved = [*(other for other in self._saved if other != path), path][self._kept]
        if not write_meta_graph:
            Path(f"{path}.meta").unlink(missing_ok=True)
        return path

    @property
    def last_checkpoints(self) -> list[str]:
        return list(self._saved)

    def restore(self, sess: Any, save_path: str) -> None:
        if save_path is None or not os.path.exists(f"{save_path}.index"):
            raise ValueError(f"The passed save_path is not a valid checkpoint: {save_path}")
        call_method(self._handle, "restore", sess, save_path)


@extends("CheckpointReader")
class _Reader:
    _handle: int

    def get_variable_to_dtype_map(self) -> dict[str, DType]:
        return {key: named(name) for key, name in call_method(self._handle, "getVariableToDtypeMap").items()}


def list_variables(ckpt_dir_or_file: Any) -> list[tuple[str, list[int]]]:
    """The name and shape of each tensor in a checkpoint."""
    return [(name, shape) for name, shape in library("train.listVariables")(ckpt_dir_or_file)]
