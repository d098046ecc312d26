"""What to undo between two programs in one interpreter."""

from collections.abc import Callable

steps: list[Callable[[], None]] = []


def on_reset(step: Callable[[], None]) -> Callable[[], None]:
    steps.append(step)
    return step
