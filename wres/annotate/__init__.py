"""Labelling pages."""
