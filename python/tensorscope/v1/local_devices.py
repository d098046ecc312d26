"""`tensorflow.python.client.device_lib`."""

from .devices import list_logical_devices as list_local_devices

__all__ = ["list_local_devices"]
