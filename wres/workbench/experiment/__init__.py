"""Specs, the runner and reports."""
