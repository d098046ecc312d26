"""Reads Jupyter notebooks as programs."""

import ast
import json
import re

_MAGIC = r"^(?P<indent>[ \t]*)(?P<command>[%!](?:.*\\\n)*.*)"
_TEXT = r"""#.*|(?P<long>"{3}|'{3})(?:\\[\s\S]|[^\\])*?(?P=long)|(?P<short>["'])(?:\\[\s\S]|[^\\\n])*?(?P=short)"""
_PARTS = re.compile(f"{_MAGIC}|{_TEXT}", re.MULTILINE)
"""Comments and strings are matched only to be passed over, since a line of a string may look like a command."""
_MAGICS_AROUND_PYTHON = ("%%time", "%%capture")


def _commented(part: re.Match[str]) -> str:
    return f"{part['indent']}pass  # " + part["command"].replace("\n", "\n# ") if part["command"] else part[0]


def _as_python(cell: str) -> str:
    """IPython's own commands become comments. Valid Python is left alone, as a line may start with `%`."""
    try:
        ast.parse(cell)
    except SyntaxError:
        if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(_MAGICS_AROUND_PYTHON):
            return "\n".join(f"# {line}" for line in cell.splitlines())
        return _PARTS.sub(_commented, cell)
    return cell


def source_of(notebook: str) -> str:
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise ValueError("this is not a Jupyter notebook of format 4") from None
    return "\n\n".join(map(_as_python, cells)) + "\n"
