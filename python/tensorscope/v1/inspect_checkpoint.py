"""`tensorflow.python.tools.inspect_checkpoint`."""

import math
from typing import Any

from ..objects import library

__all__ = ["print_tensors_in_checkpoint_file"]


def print_tensors_in_checkpoint_file(
    file_name: Any, tensor_name: str | None, all_tensors: bool, all_tensor_names: bool = False
) -> None:
    reader = library("train.loadCheckpoint")(file_name)
    shapes = reader.get_variable_to_shape_map()
    lists_all = all_tensors or all_tensor_names or not tensor_name
    for name in sorted(shapes) if lists_all else [tensor_name]:
        print("tensor_name: ", name)
        if all_tensors or not lists_all:
            print(reader.get_tensor(name))
    print(f"# Total number of params: {sum(map(math.prod, shapes.values()))}")
