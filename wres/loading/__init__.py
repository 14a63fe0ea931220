"""From a source (an address, a file or a folder) to a measured page."""
