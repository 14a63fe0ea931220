"""Aljabary's features (Tables 8 and 9)."""
