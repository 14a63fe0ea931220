"""What an experiment asks."""
