"""AutoGraph: Python's `if`, `while` and `for` on tensors, as `tf.cond` and `tf.while_loop`.

`source` finds a function's syntax tree. `jumps` replaces `break`, `continue` and `return` by flags, `liveness` finds
the variables that outlive each statement, and `rewriting` turns the statements into calls of `runtime`. Those look at
their operands, and either do what Python would or build a graph (`branches`, `loops`).
"""

from .conversion import convert, in_traces

__all__ = ["convert", "in_traces"]
