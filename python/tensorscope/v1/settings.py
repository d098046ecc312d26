"""The settings of sessions. They are kept and have no effect, since there is one device and no optimiser to tune."""

from types import SimpleNamespace
from typing import Any

__all__ = ["ConfigProto", "GPUOptions", "GraphOptions", "OptimizerOptions", "RunMetadata", "RunOptions"]


class GPUOptions(SimpleNamespace):
    allow_growth = False
    per_process_gpu_memory_fraction = 0.0
    visible_device_list = ""


class OptimizerOptions(SimpleNamespace):
    L0, L1, OFF, DEFAULT, ON_1, ON_2 = -1, 0, -1, 0, 1, 2


class GraphOptions(SimpleNamespace):
    def __init__(self, **fields: Any) -> None:
        super().__init__(**{"optimizer_options": OptimizerOptions(), "rewrite_options": SimpleNamespace()} | fields)


class ConfigProto(SimpleNamespace):
    allow_soft_placement = log_device_placement = False
    inter_op_parallelism_threads = intra_op_parallelism_threads = 0

    def __init__(self, **fields: Any) -> None:
        super().__init__(**{"gpu_options": GPUOptions(), "graph_options": GraphOptions(), "device_count": {}} | fields)


class RunOptions(SimpleNamespace):
    NO_TRACE, SOFTWARE_TRACE, HARDWARE_TRACE, FULL_TRACE = range(4)


class RunMetadata(SimpleNamespace):
    """A run leaves it empty. `sess.profile` gives each node's cost."""
