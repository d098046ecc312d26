"""Python's names and JavaScript's."""

import difflib
import re
from collections.abc import Iterable
from functools import cache


@cache
def camel_case(name: str) -> str:
    if name.isupper() or name.startswith("_"):
        return name
    first, *rest = name.split("_")
    return first + "".join(word[:1].upper() + word[1:] for word in rest)


@cache
def snake_case(name: str) -> str:
    if name[:1].isupper():
        return name
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name)


def missing(owner: str, name: str, known: Iterable[str]) -> AttributeError:
    """The error for a name that is misspelt, or that TensorFlow has and tensorscope lacks."""
    nearest = difflib.get_close_matches(name, list(known), 1)
    offer = f" Did you mean '{nearest[0]}'?" if nearest else ""
    return AttributeError(f"{owner} has no attribute '{name}' in tensorscope.{offer}", name=None)
