"""Makes `import tensorflow`, `import keras` and the imports below them work."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from . import host, modules
from .behavior import behavior
from .objects import call_method
from .v1 import switches


class Importer:
    def _module(self, name: str) -> Any:
        first, *rest = name.split(".")
        module: Any = modules.version_2()
        if behavior.version == 1 and rest[:1] != ["compat"]:
            module = module.compat.v1
        for part in rest if first == "tensorflow" else [first, *rest]:
            module = getattr(module, part, None)
        return module

    def find_spec(self, name: str, _path: Sequence[str] | None, _target: ModuleType | None = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in ("tensorflow", "keras") or not isinstance(self._module(name), ModuleType):
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> Any:
        return self._module(spec.name)

    def exec_module(self, _module: ModuleType) -> None:
        """Its names are found as they are used."""


importer = Importer()


def install() -> None:
    sys.meta_path.insert(0, importer)


def choose_version(version: int) -> None:
    behavior.version = version
    if version == 1:
        switches.disable_v2_behavior()
        call_method(host.root("seeds"), "seedByPosition")
