"""What is Python's own in Keras and `tf.Module`: subclasses, tuples for shapes, floats in logs, and `with` blocks."""

from . import callbacks, layers, models, modules, parts, symbolic
from .names import BY_MODULE

__all__ = ["BY_MODULE", "callbacks", "layers", "models", "modules", "parts", "symbolic"]
