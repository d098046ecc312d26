"""The settings of `tf.config` that split a device. Every logical device is the one CPU."""

from typing import Any, NamedTuple

from ..resets import on_reset

__all__ = [
    "LogicalDeviceConfiguration",
    "VirtualDeviceConfiguration",
    "get_logical_device_configuration",
    "get_virtual_device_configuration",
    "list_logical_devices",
    "set_logical_device_configuration",
    "set_virtual_device_configuration",
]


class LogicalDeviceConfiguration(NamedTuple):
    memory_limit: float | None = None
    experimental_priority: int | None = None
    experimental_device_ordinal: int | None = None


class LogicalDevice(NamedTuple):
    name: str
    device_type: str

    def _for_javascript(self) -> str:
        return self.name


_parts: list[LogicalDeviceConfiguration] = []
on_reset(_parts.clear)


def set_logical_device_configuration(device: Any, logical_devices: list[LogicalDeviceConfiguration]) -> None:
    _parts[:] = logical_devices


def get_logical_device_configuration(device: Any) -> list[LogicalDeviceConfiguration] | None:
    return list(_parts) or None


def list_logical_devices(device_type: str | None = None) -> list[LogicalDevice]:
    count = max(len(_parts), 1) if device_type in (None, "CPU") else 0
    return [LogicalDevice(f"/device:CPU:{index}", "CPU") for index in range(count)]


VirtualDeviceConfiguration = LogicalDeviceConfiguration
set_virtual_device_configuration = set_logical_device_configuration
get_virtual_device_configuration = get_logical_device_configuration
