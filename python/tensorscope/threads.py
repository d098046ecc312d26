"""The half of `tf.config.threading` that is about running several ops at once, which the engine never does."""

from .resets import on_reset

_limit = 0


def set_inter_op_parallelism_threads(num_threads: int) -> None:
    """The most ops that may run at once. They run one at a time, which keeps to any limit."""
    global _limit
    _limit = num_threads


def get_inter_op_parallelism_threads() -> int:
    """What `set_inter_op_parallelism_threads` was last given."""
    return _limit


on_reset(lambda: set_inter_op_parallelism_threads(0))

NAMES = {
    function.__name__: function for function in (set_inter_op_parallelism_threads, get_inter_op_parallelism_threads)
}
