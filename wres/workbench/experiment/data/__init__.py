"""The tables and folds that a spec names."""
