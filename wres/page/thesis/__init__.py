"""The thesis's own page file."""
