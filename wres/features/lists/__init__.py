"""What the set `wres` adds to the thesis's: the signs of a list and of its items' parts."""
