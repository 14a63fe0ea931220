"""Tables as ARFF and CSV."""
