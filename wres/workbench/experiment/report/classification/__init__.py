"""The report of a classification run, a module for each group of sections."""
