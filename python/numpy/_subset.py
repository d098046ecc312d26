"""What this NumPy says when it has no answer, and which of NumPy's eras it follows."""

from typing import NoReturn

from tensorscope.behavior import behavior

NOTICE = "tensorscope's built-in numpy, which is a subset of NumPy"


def refuse(what: str) -> NoReturn:
    raise NotImplementedError(f"{what} is not in {NOTICE}")


def lacks(module: str, name: str, names: list[str]) -> AttributeError:
    if name.startswith("_"):
        return AttributeError(f"{module} has no attribute '{name}'")
    from difflib import get_close_matches

    nearest = "".join(f". The nearest is '{match}'" for match in get_close_matches(name, names, 1))
    return AttributeError(f"{module} has no attribute '{name}' in {NOTICE}{nearest}")


def require_c_order(order: str | None) -> None:
    if order not in (None, "C", "K", "A"):
        refuse(f"order={order!r} here")


def is_legacy() -> bool:
    """Programs for TensorFlow 1 were written for NumPy 1.16: for its printing, promotion and names."""
    return behavior.version == 1
