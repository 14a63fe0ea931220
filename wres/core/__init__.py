"""Errors, limits, worker processes, files and tables."""
