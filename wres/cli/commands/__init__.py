"""The commands of `wres`."""
