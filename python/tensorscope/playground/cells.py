"""A program that has `# %%` lines is a notebook: each cell shows its last expression."""

import ast
from bisect import bisect


def displaying(source: str) -> str:
    """Wraps those expressions, and moves nothing to another line. The name `display` may be the program's own."""
    lines = source.encode().split(b"\n")  # Columns count bytes.
    starts = [number for number, line in enumerate(lines, 1) if line.startswith(b"# %%")]
    if not starts:
        return source
    last_of_cell = {bisect(starts, statement.lineno): statement for statement in ast.parse(source).body}
    for statement in last_of_cell.values():
        if not (isinstance(statement, ast.Expr) and statement.end_lineno):
            continue
        first, last, end = statement.lineno - 1, statement.end_lineno - 1, statement.end_col_offset
        if lines[last][end:].lstrip().startswith(b";"):
            continue
        lines[last] = lines[last][:end] + b"))" + lines[last][end:]
        lines[first] = lines[first][: statement.col_offset] + b"__display__((" + lines[first][statement.col_offset :]
    return b"\n".join(lines).decode()
