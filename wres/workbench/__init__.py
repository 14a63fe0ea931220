"""Experiments and labelling."""
