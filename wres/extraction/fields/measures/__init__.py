"""What the model that names columns reads."""
