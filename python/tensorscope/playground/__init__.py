"""Runs a program for the playground. web/runner/worker/python/language.ts is the other half."""

from .completion import members_of
from .running import chart_script, run, syntax_problem, warm_up
from .variables import frames, look_up

__all__ = ["chart_script", "frames", "look_up", "members_of", "run", "syntax_problem", "warm_up"]
