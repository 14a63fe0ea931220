"""Recipes: a list and its columns, kept in a small file for the other pages of a site."""
