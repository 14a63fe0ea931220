"""The features that the stages of finding a list read."""
