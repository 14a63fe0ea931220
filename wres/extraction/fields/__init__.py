"""Naming the columns of a ranking."""
