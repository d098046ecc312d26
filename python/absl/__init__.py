"""The three modules of Abseil, which comes with TensorFlow, that version 1 also has under its own names."""

import sys

from tensorscope.v1 import app, flags
from tensorscope.v1 import logs as logging

__all__ = ["app", "flags", "logging"]

sys.modules.update({"absl.app": app, "absl.flags": flags, "absl.logging": logging})
