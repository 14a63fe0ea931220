"""The result of an extraction, and its views as rows and as a picture."""
