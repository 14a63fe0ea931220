"""Features of elements: one module a family."""
