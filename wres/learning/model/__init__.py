"""The model file: a table in, probabilities out."""
