"""All contact with Playwright."""
