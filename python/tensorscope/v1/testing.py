"""`tf.test`."""

import tempfile
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace
from typing import Any

from .. import arrays
from ..objects import library

__all__ = ["TestCase", "get_temp_dir", "gpu_device_name", "is_built_with_cuda", "is_built_with_gpu_support"]
__all__ += ["is_built_with_rocm", "is_built_with_xla", "is_gpu_available", "main"]


def is_gpu_available(cuda_only: bool = False, min_cuda_compute_capability: Any = None) -> bool:
    return False


def is_built_with_cuda() -> bool:
    return False


is_built_with_gpu_support = is_built_with_rocm = is_built_with_xla = is_built_with_cuda


def gpu_device_name() -> str:
    return ""


@cache
def get_temp_dir() -> str:
    return tempfile.mkdtemp()


def main(argv: list[str] | None = None) -> None:
    unittest.main(argv=argv)


class TestCase(unittest.TestCase):
    get_temp_dir = staticmethod(get_temp_dir)
    _session: Any = None

    def setUp(self) -> None:
        library("compat.v1.resetDefaultGraph")()

    @contextmanager
    def cached_session(self, graph: Any = None, **_devices: Any) -> Iterator[Any]:
        if graph is None and library("executingEagerly")():
            yield SimpleNamespace(run=self.evaluate)
            return
        if self._session is None or graph is not None:
            self._session = library("compat.v1.Session")(graph=graph)
        with self._session.graph.as_default(), self._session.as_default():
            yield self._session

    def session(self, graph: Any = None, **_devices: Any) -> Any:
        return library("compat.v1.Session")(graph=graph)

    def test_session(self, graph: Any = None, **_devices: Any) -> Any:
        # By its name, unittest takes this for a test.
        if self._testMethodName == "test_session":
            self.skipTest("Not a test.")
        return self.cached_session(graph)

    def evaluate(self, tensors: Any) -> Any:
        if isinstance(tensors, list | tuple):
            return [self.evaluate(tensor) for tensor in tensors]
        if not hasattr(tensors, "graph"):
            return tensors.numpy() if hasattr(tensors, "numpy") else tensors
        if session := library("compat.v1.getDefaultSession")():
            return session.run(tensors)
        with self.cached_session() as session:
            return session.run(tensors)

    def _arrays(self, a: Any, b: Any, msg: str | None) -> tuple[Any, Any]:
        a, b = (arrays.numpy().asarray(self.evaluate(value)) for value in (a, b))
        self.assertEqual(a.shape, b.shape, msg or "the shapes differ")
        return a, b

    def assertAllEqual(self, a: Any, b: Any, msg: str | None = None) -> None:  # noqa: N802
        a, b = self._arrays(a, b, msg)
        self.assertTrue(((a == b) | ((a != a) & (b != b))).all(), msg or f"{a} is not equal to {b}")

    def assertAllClose(  # noqa: N802
        self, a: Any, b: Any, rtol: float = 1e-6, atol: float = 1e-6, msg: str | None = None
    ) -> None:
        a, b = self._arrays(a, b, msg)
        self.assertTrue(arrays.numpy().allclose(a, b, rtol, atol, True), msg or f"{a} is not close to {b}")

    def assertNear(self, f1: float, f2: float, err: float, msg: str | None = None) -> None:  # noqa: N802
        self.assertAlmostEqual(f1, f2, delta=err, msg=msg)

    def assertShapeEqual(self, input_a: Any, input_b: Any, msg: str | None = None) -> None:  # noqa: N802
        self.assertEqual(list(input_a.shape), list(input_b.shape), msg)
