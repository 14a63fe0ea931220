"""Decoding a page into rankings, and merging rankings."""
