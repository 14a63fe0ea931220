"""Merging and comparing rankings. `wres.merge` is a function, so no package may have that name."""
