"""Datasets, Weka, scikit-learn and the model file."""
