"""The switches between version 1's behaviour and version 2's."""

from typing import Any

from ..behavior import behavior
from ..objects import library

__all__ = [
    "disable_control_flow_v2",
    "disable_resource_variables",
    "disable_tensor_equality",
    "disable_v2_behavior",
    "disable_v2_tensorshape",
    "enable_control_flow_v2",
    "enable_eager_execution",
    "enable_resource_variables",
    "enable_tensor_equality",
    "enable_v2_behavior",
    "enable_v2_tensorshape",
    "resource_variables_enabled",
]


def enable_eager_execution(config: Any = None, device_policy: Any = None, execution_mode: Any = None) -> None:
    """The arguments are about devices, of which there is one."""
    library("compat.v1.enableEagerExecution")()


def enable_v2_behavior() -> None:
    enable_eager_execution()
    behavior.plain_sizes = behavior.tensor_equality = behavior.resource_variables = True


def disable_v2_behavior() -> None:
    library("compat.v1.disableEagerExecution")()
    behavior.plain_sizes = behavior.tensor_equality = behavior.resource_variables = False


def enable_tensor_equality() -> None:
    behavior.tensor_equality = True


def disable_tensor_equality() -> None:
    behavior.tensor_equality = False


def enable_v2_tensorshape() -> None:
    behavior.plain_sizes = True


def disable_v2_tensorshape() -> None:
    behavior.plain_sizes = False


def enable_resource_variables() -> None:
    behavior.resource_variables = True


def disable_resource_variables() -> None:
    behavior.resource_variables = False


def resource_variables_enabled() -> bool:
    return behavior.resource_variables


def enable_control_flow_v2() -> None:
    """There is one kind of control flow, which serves both versions."""


disable_control_flow_v2 = enable_control_flow_v2
