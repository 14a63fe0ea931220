"""Clusters of similar elements."""
