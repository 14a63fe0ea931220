"""Labelling pages in Chrome: the extension, and the server that does its thinking."""
