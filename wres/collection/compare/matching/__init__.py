"""Which items of several rankings are one thing."""
