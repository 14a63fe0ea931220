"""One page in one tab: load it, wait for it, scroll it, measure it."""
