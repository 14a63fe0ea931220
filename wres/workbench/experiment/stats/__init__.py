"""Figures, tests of significance, and published figures."""
