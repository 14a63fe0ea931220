"""Errors, limits and the executor."""
