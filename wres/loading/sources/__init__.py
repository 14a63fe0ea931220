"""From whatever a user names to pages."""
