"""A list as one table of cells: a row an item, and a column for each value that the items share."""
