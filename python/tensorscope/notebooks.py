"""Reads Jupyter notebooks as programs."""

import ast
import json
import re

_MAGIC = re.compile(r"^([ \t]*)([%!].*)", re.MULTILINE)
_MAGICS_AROUND_PYTHON = ("%%time", "%%capture")


def _as_python(cell: str) -> str:
    """IPython's own commands become comments. Valid Python is left alone, as a line may start with `%`."""
    try:
        ast.parse(cell)
    except SyntaxError:
        if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(_MAGICS_AROUND_PYTHON):
            return "\n".join(f"# {line}" for line in cell.splitlines())
        return _MAGIC.sub(r"\1pass  # \2", cell)
    return cell


def source_of(notebook: str) -> str:
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise ValueError("this is not a Jupyter notebook of format 4") from None
    return "\n\n".join(map(_as_python, cells)) + "\n"
