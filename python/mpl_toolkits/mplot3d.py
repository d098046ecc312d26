"""Axes in three dimensions, which say that they are not drawn."""

from matplotlib.axes import UndrawnAxes as Axes3D

__all__ = ["Axes3D"]
