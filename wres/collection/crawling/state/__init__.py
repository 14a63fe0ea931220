"""What a crawl remembers, so that it can go on after any stop."""
