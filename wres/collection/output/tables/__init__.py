"""Results as rows: their columns, and CSV, xlsx and the terminal."""
