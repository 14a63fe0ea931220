"""Named, typed values and nested objects."""
