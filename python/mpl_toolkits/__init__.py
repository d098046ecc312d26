"""Matplotlib's toolkits."""
