"""Wres finds the ranking on a web page and returns it as named, typed data."""
