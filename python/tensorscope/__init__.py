"""Binds tensorscope's TypeScript library as `tensorflow`. docs/python-internals.md explains the parts."""
