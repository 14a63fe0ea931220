"""From a page to its result."""
