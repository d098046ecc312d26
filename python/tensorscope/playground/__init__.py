"""Runs a program for the playground. web/runner/worker/python/language.ts is the other half."""

from .completion import members_of
from .running import run, syntax_problem, warm_up
from .variables import frames, look_up

__all__ = ["frames", "look_up", "members_of", "run", "syntax_problem", "warm_up"]
