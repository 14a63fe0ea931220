"""Eckerstorfer's features (§3.5)."""
