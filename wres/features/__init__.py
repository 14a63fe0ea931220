"""Features of elements: one module a family."""

from wres.features.registry import Column, feature

__all__ = ["Column", "feature"]
