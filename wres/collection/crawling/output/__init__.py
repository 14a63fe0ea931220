"""The files that a crawl writes."""
