"""The modules that version 1's programs import, by their paths below `tensorflow`, and where their names come from."""

import importlib
from typing import Any

from . import old_keywords

_FILES = {
    "compat": ["text"],
    "compat.v1": ["switches", "scopes", "settings", "staples", "variables"],
    "compat.v1.app": ["app"],
    "compat.v1.compat": ["text"],
    "compat.v1.config": ["devices"],
    "compat.v1.contrib.eager": ["contrib_eager"],
    "compat.v1.contrib.framework": ["arg_scopes"],
    "compat.v1.contrib.layers": ["contrib_layers", "contrib_weights"],
    "compat.v1.contrib.slim": ["arg_scopes"],
    "compat.v1.contrib.tensorboard.plugins.projector": ["projector"],
    "compat.v1.flags": ["flags"],
    "compat.v1.gfile": ["gfile"],
    "compat.v1.graph_util": ["graph_util"],
    "compat.v1.logging": ["logs"],
    "compat.v1.nn.rnn_cell": ["cells"],
    "compat.v1.test": ["testing"],
    "compat.v1.train": ["graph_files", "monitored", "queue_runners"],
    "config": ["devices"],
    "graph_util": ["graph_util"],
    "io": [".records"],
    "keras.preprocessing.text": [".keras.text"],
    "python.client.device_lib": ["local_devices"],
    "python.tools.inspect_checkpoint": ["inspect_checkpoint"],
    "test": ["testing"],
    "train": [".examples"],
}
"""The files whose `__all__` a module has, with a dot for the folder above. They are imported when it is first used."""

_V1 = "compat.v1"
_CELLS = "compat.v1.nn.rnn_cell"

LENDERS = {
    "compat.v1": ["", "compat.v1.math", "compat.v1.linalg", "compat.v1.image", "io", "debugging"],
    "compat.v1.config.experimental": ["config"],
    "compat.v1.contrib.data": ["compat.v1.data", "data.experimental"],
    "compat.v1.contrib.eager": [_V1, "train"],
    "compat.v1.contrib.framework": ["compat.v1.train", _V1],
    "compat.v1.contrib.keras": ["keras"],
    "compat.v1.contrib.losses": ["compat.v1.losses"],
    "compat.v1.contrib.rnn": [_CELLS, "compat.v1.nn"],
    "compat.v1.contrib.slim": ["compat.v1.contrib.layers", "compat.v1.train"],
    "compat.v1.data": ["data"],
    "compat.v1.io": ["io"],
    "compat.v1.keras": ["keras"],
    "compat.v1.keras.backend": ["keras.backend"],
    "compat.v1.keras.utils": ["keras.utils"],
    "compat.v1.layers": ["keras.layers"],
    "compat.v1.python_io": ["io"],
    "compat.v1.train": ["train"],
    "config.experimental": ["config"],
    "python": [_V1],
    "python.client.session": [_V1],
    "python.eager.context": [_V1],
    "python.framework.constant_op": [_V1],
    "python.framework.dtypes": ["dtypes"],
    "python.framework.errors": ["errors"],
    "python.framework.errors_impl": ["errors"],
    "python.framework.graph_util": ["compat.v1.graph_util"],
    "python.framework.ops": [_V1],
    "python.framework.random_seed": [_V1],
    "python.framework.sparse_tensor": [_V1],
    "python.framework.tensor_shape": [_V1],
    "python.ops.array_ops": [_V1],
    "python.ops.clip_ops": [_V1],
    "python.ops.control_flow_ops": [_V1],
    "python.ops.embedding_ops": ["compat.v1.nn"],
    "python.ops.init_ops": [_V1],
    "python.ops.linalg_ops": [_V1],
    "python.ops.math_ops": [_V1],
    "python.ops.nn": ["compat.v1.nn"],
    "python.ops.nn_ops": ["compat.v1.nn"],
    "python.ops.random_ops": [_V1],
    "python.ops.rnn": ["compat.v1.nn"],
    "python.ops.rnn_cell": [_CELLS],
    "python.ops.rnn_cell_impl": [_CELLS],
    "python.ops.state_ops": [_V1],
    "python.ops.variable_scope": [_V1],
    "python.ops.variables": [_V1],
    "python.platform.app": ["compat.v1.app"],
    "python.platform.flags": ["compat.v1.flags"],
    "python.platform.gfile": ["compat.v1.gfile"],
    "python.platform.tf_logging": ["compat.v1.logging"],
    "python.pywrap_tensorflow": ["compat.v1.train"],
    "python.training.saver": ["compat.v1.train"],
}
"""The modules from which one borrows the names that it lacks."""

SAME_AS = {
    "compat.v1.OpError": "errors.OpError",
    "compat.v1.initialize_all_tables": "compat.v1.tables_initializer",
    "compat.v1.initializers.global_variables": "compat.v1.global_variables_initializer",
    "compat.v1.initializers.identity": "keras.initializers.Identity",
    "compat.v1.initializers.local_variables": "compat.v1.local_variables_initializer",
    "compat.v1.initializers.orthogonal": "keras.initializers.Orthogonal",
    "compat.v1.initializers.variables": "compat.v1.variables_initializer",
    "compat.v1.orthogonal_initializer": "keras.initializers.Orthogonal",
    "compat.v1.random_poisson": "random.poisson",
    "compat.v1.string_strip": "strings.strip",
    "compat.v1.train.NewCheckpointReader": "train.load_checkpoint",
    "compat.v1.verify_tensor_all_finite": "compat.v1.check_numerics",
    "compat.v1.app.flags": "compat.v1.flags",
    "compat.v1.compat.v1": _V1,
    "compat.v1.compat.v2": "",
    "compat.v1.contrib.framework.nest": "nest",
    "compat.v1.keras.preprocessing": "keras.preprocessing",
    "compat.v1.python": "python",
    "compat.v2": "",
    "initializers": "keras.initializers",
    "import_graph_def": "compat.v1.import_graph_def",
    "keras.losses.kullback_leibler_divergence": "keras.losses.kl_divergence",
    "keras.preprocessing.sequence.pad_sequences": "keras.utils.pad_sequences",
    "train.ExponentialMovingAverage": "compat.v1.train.ExponentialMovingAverage",
    "python.keras": "keras",
    "python.util.compat": "compat",
    "python.util.nest": "nest",
}
"""Second names of modules, and of what is in them."""

# Keras 2's backend, where a function's parameters are those of its successor.
SAME_AS |= {
    f"keras.backend.{name}": f"keras.ops.{name}"
    for name in "all any cos dot greater greater_equal less less_equal one_hot prod relu round sign sin softplus "
    "transpose var".split()
}
SAME_AS |= {
    "keras.backend.eval": "keras.backend.get_value",
    "keras.backend.gather": "gather",
    "keras.backend.random_normal": "random.normal",
    "keras.backend.random_uniform": "random.uniform",
    "keras.backend.shape": "shape",
}


def is_module(path: str) -> bool:
    return any(f"{known}.".startswith(f"{path}.") for known in [*_FILES, *LENDERS, *SAME_AS])


def written_names(path: str) -> dict[str, Any]:
    files = [importlib.import_module(f".{name}", __package__) for name in _FILES.get(path, [])]
    return old_keywords.of_module(path) | {name: getattr(file, name) for file in files for name in file.__all__}
