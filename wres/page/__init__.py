"""A rendered page, its labels and its files."""
