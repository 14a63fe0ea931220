"""Merging, comparing and watching rankings."""
