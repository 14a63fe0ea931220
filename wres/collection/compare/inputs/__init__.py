"""What is merged or compared, from whatever a user names."""
