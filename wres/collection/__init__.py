"""Many pages and many days: output, crawling, merge, diff and watch."""
