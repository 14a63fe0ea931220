"""From a recipe and a page to the items, mended where the page has changed."""
