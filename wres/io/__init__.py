"""Files in and out: text, tables and documents, read with good errors and written whole."""
