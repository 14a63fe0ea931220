"""What a run measured, as results.json keeps it."""
