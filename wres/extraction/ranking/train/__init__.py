"""Training a ranking model."""
