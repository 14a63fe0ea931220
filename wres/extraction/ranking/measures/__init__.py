"""The numbers that the decoder's classifiers read."""
