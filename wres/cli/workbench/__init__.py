"""The commands of `wres-exp`."""
