"""A whole page as nested objects."""
