"""Errors, limits, atomic files and the executor."""
