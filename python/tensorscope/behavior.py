"""Which of version 2's behaviours are on. `tf.compat.v1` has the switches."""

from dataclasses import dataclass

from .resets import on_reset


@dataclass
class Behavior:
    version: int = 2
    """Of the module that `import tensorflow` gives."""
    plain_sizes: bool = True
    """Otherwise a shape holds `Dimension`s, and prints `?`."""
    tensor_equality: bool = True
    """Otherwise `==` compares tensors' identities."""
    resource_variables: bool = True
    """Otherwise the dtype of a graph's variable ends in `_ref`."""


behavior = Behavior()


@on_reset
def _reset() -> None:
    vars(behavior).update(vars(Behavior()))
