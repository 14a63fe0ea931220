"""Clusters of like elements."""
