"""Training the decoder's classifiers."""
