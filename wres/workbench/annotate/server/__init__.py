"""What the extension talks to."""
