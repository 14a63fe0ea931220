"""From a page to its rankings."""
