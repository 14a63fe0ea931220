"""Collecting pages."""
