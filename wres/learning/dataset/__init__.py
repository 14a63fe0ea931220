"""From labelled pages to tables."""
