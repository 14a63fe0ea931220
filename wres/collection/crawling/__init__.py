"""Fetching many pages politely: crawls, and the detail pages of items."""
